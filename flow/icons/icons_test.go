package icons

import (
	"slices"
	"strings"
	"testing"

	"caskfilm/internal/fault"
	"caskfilm/media/vector"
)

func TestEveryIconIsFoundByItsNameAndLiesInItsBox(t *testing.T) {
	all := Search("")
	if len(all) < 2000 {
		t.Fatalf("there are %d icons", len(all))
	}
	for _, match := range all {
		icon, err := Lookup(match.Name)
		if err != nil || icon.Name != match.Name || icon.Stroke.Empty() {
			t.Fatalf("%s gives %+v, %v", match.Name, icon, err)
		}
		if box := icon.Stroke.Bounds(); box.Min.MinSide() < 0 || box.Max.MaxSide() > Size {
			t.Errorf("%s lies in %v", match.Name, box)
		}
	}
}

func TestANameIsTakenAsPeopleWriteIt(t *testing.T) {
	for name, want := range map[string]string{
		"ArrowRight": "arrow-right", "arrow_right": "arrow-right", " lucide:Arrow Right": "arrow-right",
		"home": "house", "check-circle": "circle-check-big",
	} {
		if icon, err := Lookup(name); err != nil || icon.Name != want {
			t.Errorf("%q gives %+v, %v", name, icon, err)
		}
	}
}

func TestOnlyDotsAreFilled(t *testing.T) {
	palette, _ := Lookup("palette")
	if !palette.Fill.Contains(vector.Pt(13.5, 6.5), vector.NonZero) || palette.Fill.Contains(vector.Pt(12, 12), vector.NonZero) {
		t.Errorf("a palette's fill is %v", palette.Fill)
	}
	if circle, _ := Lookup("circle"); !circle.Fill.Empty() {
		t.Errorf("a circle's fill is %v", circle.Fill)
	}
}

func TestAnUnknownNameIsAnsweredWithTheNearest(t *testing.T) {
	for name, want := range map[string]string{
		"rockt": "rocket", "arow-rigth": "arrow-right", "lightning": "zap", "email": "mail", strings.Repeat("x", 100_000): "", "": "",
	} {
		_, err := Lookup(name)
		if !fault.Is(err, fault.NotFound) || !strings.Contains(err.Error(), " "+want) || len(err.Error()) > 300 {
			t.Errorf("%.20q gives %.400v", name, err)
		}
	}
}

func TestSearchPutsThePlainIconFirst(t *testing.T) {
	for query, want := range map[string]string{
		"user": "user", "users": "users", "rockets": "rocket", "batteries": "battery", "cookies": "cookie", "boxes": "boxes",
		"an icon of a shopping cart": "shopping-cart", "right arrow": "arrow-right", "calender": "calendar", "home": "house",
		"Upload to cloud": "cloud-upload", "magnifying glass": "search", "fingerpr": "fingerprint-pattern",
	} {
		matches := Search(query)
		if i := slices.IndexFunc(matches, func(m Match) bool { return m.Name == want }); i != 0 {
			t.Errorf("%q has %s at %d, after %v", query, want, i, matches[:min(len(matches), 1)])
		}
	}
	if matches := Search("qzqzqzq"); matches != nil {
		t.Errorf("nonsense finds %v", matches)
	}
}
