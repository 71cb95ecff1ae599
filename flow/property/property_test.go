package property

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"caskfilm/media/draw"
)

var theme = DefaultTheme()

func valuesOf(t *testing.T, object string) (values Values) {
	t.Helper()
	if err := json.Unmarshal([]byte(object), &values); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestValuesAreStoredInOneForm(t *testing.T) {
	for _, c := range []struct {
		kind        Kind
		given, want string
	}{
		{ContainerKind, `{"x": "12px", "rotate": "45deg", "opacity": "50%", "clip": "TRUE", "y": -0.0}`, `{"clip":true,"opacity":0.5,"rotation":45,"x":12,"y":0}`},
		{ContainerKind, `{"w": "400", "height": "50 %", "minWidth": 3}`, `{"height":"50%","min_width":3,"width":400}`},
		{ContainerKind, `{"padding": [8, 16, 8, 16], "borderRadius": "4px 4px", "dash": "3,1"}`, `{"corner_radius":4,"dash":"3 1","padding":"8 16"}`},
		{ContainerKind, `{"padding": "1 2 3"}`, `{"padding":"1 2 3 2"}`},
		{ContainerKind, `{"align-items": "Center", "justify": "space-between", "shape": "circle"}`, `{"align":"centre","justify":"space_between","shape":"ellipse"}`},
		{ContainerKind, `{"color": " Accent/40 ", "blend": "color-dodge"}`, `{"blend_mode":"colour_dodge","fill":"accent/40"}`},
		{TextKind, `{"size": 20, "weight": "Semi-Bold", "align": "end", "text": 2027}`, `{"font_size":20,"font_weight":600,"text":"2027","text_align":"right"}`},
		{TextKind, `{"text": "a\r\nb"}`, `{"text":"a\nb"}`},
		{TextKind, `{"runs": ["a", {"text": "b", "color": "RED"}]}`, `{"runs":"[{\"text\":\"a\"},{\"fill\":\"red\",\"text\":\"b\"}]"}`},
		{IconKind, `{"icon": "ArrowRight", "size": 20}`, `{"icon":"arrow-right","size":20}`},
	} {
		parsed, err := c.kind.Parse(valuesOf(t, c.given), theme)
		if got, _ := json.Marshal(parsed); err != nil || string(got) != c.want {
			t.Errorf("%s is stored as %s: %v", c.given, got, err)
		}
	}
}

func TestRefusalsSayWhatWouldWork(t *testing.T) {
	for _, c := range []struct {
		kind        Kind
		given, says string
	}{
		{ContainerKind, `{"opactiy": 1}`, "the nearest is opacity"},
		{ContainerKind, `{"font_size": 1}`, "property of text, chart, code nodes"},
		{ContainerKind, `{"opacity": 50}`, "from 0 to 1"},
		{ContainerKind, `{"blur": 5000}`, "from 0 to 1000"},
		{ContainerKind, `{"x": "NaN"}`, "must be a number"},
		{ContainerKind, `{"width": "wide"}`, `"hug", "fill"`},
		{ContainerKind, `{"padding": [1, 2, 3, 4, 5]}`, "one, two or four"},
		{ContainerKind, `{"columns": 1.5}`, "whole number"},
		{ContainerKind, `{"layout": "stack"}`, "free, row, column, grid"},
		{ContainerKind, `{"fill": "acent"}`, "the nearest is accent"},
		{ContainerKind, `{"fill": "#12345"}`, "3, 4, 6 or 8 digits"},
		{ContainerKind, `{"fill": "linear-gradient(red)"}`, "two colours"},
		{ContainerKind, `{"fill": "linear-gradient(red, blue), radial-gradient(red, blue)"}`, "not one gradient"},
		{ContainerKind, `{"fill": "linear-gradient(to nowhere, red, blue)"}`, "135deg"},
		{ContainerKind, `{"fill": "red", "colour": "blue"}`, "both set fill"},
		{TextKind, `{"runs": [{"text": "a", "x": 1}]}`, "runs[0]: a run cannot have its own x"},
		{TextKind, `{"number": "%d"}`, "$0,0.00"},
		{TextKind, `{"number": ",.0f"}`, "$0,0.00"},
		{TextKind, `{"text": "a\u001b"}`, "control character"},
		{PathKind, `{"d": "M0 0 L10"}`, "d: "},
		{IconKind, `{"icon": "roket"}`, "rocket"},
	} {
		if _, err := c.kind.Parse(valuesOf(t, c.given), theme); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", c.given, err, c.says)
		}
	}
}

func TestEveryDefaultIsWhatANewNodeHas(t *testing.T) {
	for _, kind := range Kinds() {
		set, seen := kind.Resolve(nil, theme), map[Name]bool{}
		for _, p := range kind.Properties() {
			if seen[p.Name] || p.Doc == "" {
				t.Errorf("%s's %s is declared twice, or has no doc", kind, p.Name)
			}
			seen[p.Name] = true
			var alone Set
			p.Assign(&alone, p.Default, theme)
			if p.Get(&set) != p.Get(&alone) {
				t.Errorf("%s's %s is %s, not %s", kind, p.Name, p.Get(&set), p.Default)
			}
		}
		for alias, name := range tables[kind]().aliases {
			if kind.Lookup(alias) != kind.Property(name) || kind.Property(name) == nil {
				t.Errorf("%s's alias %s does not lead to %s", kind, alias, name)
			}
		}
	}
}

func TestValuesBlendByTheirType(t *testing.T) {
	for _, c := range []struct {
		kind           Kind
		name           Name
		from, to, want string
		progress       float64
	}{
		{ContainerKind, "x", "10", "20", "22", 1.2},
		{ContainerKind, "opacity", "0", "1", "1", 1.2},
		{CameraKind, "zoom", "1", "4", "2", 0.5},
		{ContainerKind, "width", "100", "50%", "25% + 50", 0.5},
		{ContainerKind, "width", "hug", "100", "hug", 0.9},
		{ContainerKind, "corner_radius", "10", "0 20 0 20", "5 15", 0.5},
		{ContainerKind, "visible", "false", "true", "false", 1.1},
		{ContainerKind, "visible", "false", "true", "true", 1},
		{PointerKind, "style", "arrow", "hand", "arrow", 0.99},
		{ContainerKind, "fill", "black", "white", "#636363", 0.5}, // Oklab's lightness of a half
		{ContainerKind, "fill", "none", "red", "#ff000080", 0.5},
		{ContainerKind, "fill", "red", "linear-gradient(90deg, red, #f000)", "linear-gradient(90deg, #ff0000 0%, #ff000080 100%)", 0.5},
		{ContainerKind, "fill", "linear-gradient(0deg, red, blue)", "linear-gradient(90deg, red, blue 50%)",
			"linear-gradient(45deg, #ff0000 0%, #0000ff 75%)", 0.5},
		{PathKind, "d", "M0 0L10 0", "M0 0L30 10", "M0 0L20 5", 0.5},
	} {
		p := c.kind.Property(c.name)
		from, _ := p.Parse(Text(c.from), theme)
		to, _ := p.Parse(Text(c.to), theme)
		want := Text(c.want)
		var set Set
		p.Tween(from, to, theme)(&set, c.progress)
		if p.Type == PathType {
			var wanted Set
			p.Assign(&wanted, want, theme)
			want = p.Get(&wanted)
		}
		if got := p.Get(&set); got.String() != want.String() {
			t.Errorf("%s at %v from %s to %s is %s, want %s", c.name, c.progress, c.from, c.to, got, c.want)
		}
	}
}

func TestACounterIsWrittenLikeItsSample(t *testing.T) {
	for _, c := range []struct {
		sample string
		value  float64
		want   string
	}{
		{"0", 1234.5, "1235"}, {"0,0", 1234567, "1,234,567"}, {"#,##0.00", 1234.5, "1,234.50"}, {"#,###", 1234, "1,234"},
		{"$0,0.00", -1234.5, "−$1,234.50"}, {"0.0%", 99.94, "99.9%"}, {"0,0+ users.", 12000, "12,000+ users."}, {"000", 7, "007"},
		{"0.000,00 €", 1234.5, "1.234,50 €"}, {"0 000", 12345, "12 345"}, {"+0%", -3, "−3%"}, {"0", -0.2, "0"}, {"0 of 100", 5, "5 of 100"},
		{"0%", 45, "45%"}, {"0.0a", 1234, "1.2k"}, {"$0.0a+", 3.4e6, "$3.4M+"}, {"0.0a", 999_990, "1.0M"}, {"0.0a", 950.2, "950"},
		{"0.0a", 12, "12"}, {"0a users", -2.5e9, "−3B users"}, {"0.0 a", 1500, "1.5 k"}, {"0 a day", 1500, "1500 a day"},
		{"0.[0]a", 2000, "2k"}, {"0.0#", 1.5, "1.5"}, {"0.00", 1.005, "1.01"}, {"0", 2.5, "3"}, {"$0.0M", 3.4, "$3.4M"},
	} {
		format, err := readNumberFormat(TextKind.Property("number"), Text(c.sample), theme)
		if got := format.Format(c.value); err != nil || got != c.want {
			t.Errorf("%v as %q is %q, want %q: %v", c.value, c.sample, got, c.want, err)
		}
	}
}

// luminance is WCAG 2's.
func luminance(hex string) float64 {
	c, _ := draw.ParseColour(hex)
	linear := func(level uint8) float64 {
		if v := float64(level) / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return float64(level) / 255 / 12.92
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestEveryThemeIsEasyToRead(t *testing.T) {
	for _, preset := range ThemePresets() {
		theme, _ := preset.Theme()
		for ink, least := range map[string]float64{"text": 7, "muted": 4.5, "accent": 4.5, "accent_2": 4.5} {
			for _, ground := range []string{"background", "surface"} {
				ratio := (luminance(theme.Colours[ink]) + 0.05) / (luminance(theme.Colours[ground]) + 0.05)
				if ratio = max(ratio, 1/ratio); ratio < least {
					t.Errorf("%s: %s on %s has a contrast of %.2f", preset, ink, ground, ratio)
				}
			}
		}
	}
}

// FuzzValue holds that whatever is accepted is stored in a form that reads back the same, and can be blended and laid out.
func FuzzValue(f *testing.F) {
	for _, seed := range []string{
		"12px", "50%", "[1, 2]", "accent/40", "hsl(10 20% 30% / .5)", "$0,0.00", `[{"text": "a", "fill": "red"}]`, "M0 0L1 1",
		"repeating-linear-gradient(to top left, red 0 10px, #00f0 20px)", "radial-gradient(circle 9px at left 20%, red -5%, blue, tan 150%)",
		"repeating-conic-gradient(from 1rad, red 0 15deg, blue 15deg 30deg)", "color-mix(in srgb, accent/50 10%, rgb(0 0 9) 40%)",
	} {
		f.Add(seed)
	}
	properties := map[Type]*Property{"number": TextKind.Property("number"), "view_box": PathKind.Property("view_box")}
	for _, kind := range Kinds() {
		for _, p := range kind.Properties() {
			properties[p.Type+Type(p.Unit)+"s"] = p
		}
	}
	properties["texts"] = TextKind.Property("text") // and not an icon, whose search would take all the time
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range properties {
			stored, err := p.Parse(Text(text), theme)
			if err != nil {
				continue
			}
			if again, err := p.Parse(stored, theme); err != nil || again != stored || !json.Valid(p.JSON(stored)) {
				t.Fatalf("%s: %q is stored as %q, and then as %q: %v", p.Name, text, stored, again, err)
			}
			var set Set
			p.Tween(p.Default, stored, theme)(&set, 0.5)
			p.Get(&set)
			if _, err := json.Marshal([]any{set.Fill.In(box), set.Stroke.In(box)}); err != nil {
				t.Fatalf("%q cannot be painted: %v", text, err)
			}
		}
	})
}
