package lottie_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

func TestALayerOfOneShapeIsOneNodeWithItsOwnKeyframes(t *testing.T) {
	const turn = `{k:[{t:5,s:[0],o:{x:[0.4],y:[0]},i:{x:[0.2],y:[1.3]}},{t:10,s:[90],h:1},{t:15,s:[45]}]}`
	tree := treeOf(t, file("", shapes(`nm:'Badge',ks:{r:`+turn+`}`, `{ty:'gr',it:[`+square(0, 0, 10)+","+pen+","+red+`,{ty:'tr'}]}`)))
	node := tree.Nodes[0]
	if len(tree.Nodes) != 1 || node.Kind != property.PathKind || node.Name != "Badge" || tree.Duration != 2*mediatime.Second {
		t.Fatalf("got %+v", node)
	}
	key := func(tenths mediatime.Ticks, value float64, easing anim.Easing) model.Key {
		return model.Key{Timing: anim.Timing{Time: tenths * mediatime.Second / 10, Easing: easing}, Value: property.Number(value)}
	}
	want := []model.Key{key(5, 0, anim.Bezier(0.4, 0, 0.2, 1.3)), key(10, 90, anim.Hold), key(15, 45, "")}
	if len(node.Tracks) != 1 || !slices.Equal(node.Tracks["rotation"], want) {
		t.Errorf("its keys are %v", node.Tracks)
	}
	if node.Values["fill"] != property.Text("#ff0000") || node.Values["stroke"] != property.Text("#0000ff") {
		t.Errorf("its values are %v", node.Values)
	}
}

func TestWhatIsNotCarriedIsListedByFeatureAndLayer(t *testing.T) {
	tree := treeOf(t, file(`assets:[{id:'i',u:'https://example.com/',p:'a.png'}]`,
		shapes(`nm:'A',ks:{r:{k:0,x:'wiggle(1,2)'},rx:{k:10}},ef:[{ty:5,nm:'Glow'},{ty:5,mn:'ADBE Slider Control'}],sy:[{nm:'Satin'}]`,
			square(0, 0, 9), square(5, 5, 9), `{ty:'mm',mm:3}`, `{ty:'zz'}`, red),
		shapes(`nm:'B',ks:{o:{k:100,x:'time'}}`, square(0, 0, 9), red),
		`{ty:2,nm:'C',refId:'i',ip:0,op:20}`,
	))
	want := []string{"network", `expressions (the keyframes under them are kept), in "B", "A"`, "Satin", "Glow", "merge paths", "zig zag", "3D"}
	if len(tree.LeftOut) != len(want) {
		t.Fatalf("got %q", tree.LeftOut)
	}
	for i, note := range tree.LeftOut {
		if !strings.Contains(note, want[i]) {
			t.Errorf("%q lacks %q", note, want[i])
		}
	}
}

func TestWhatExpandsWithoutEndIsRefused(t *testing.T) {
	testkit.Slow(t)
	var doubling []string
	for i := range 30 {
		next := fmt.Sprintf(`{ty:0,refId:%d,ip:0,op:20}`, i+1)
		doubling = append(doubling, fmt.Sprintf(`{id:%d,layers:[%s,%[2]s]}`, i, next))
	}
	repeater := func(copies int) string { return fmt.Sprintf(`{ty:'rp',c:{k:%d}}`, copies) }
	for says, data := range map[string][]byte{
		"hold themselves": file(`assets:[{id:'c',layers:[`+precomp("st:0")+`]}]`, precomp("st:0")),
		"too many layers": file(`assets:[`+strings.Join(doubling, ",")+`]`, `{ty:0,refId:0,ip:0,op:20}`),
		"form a circle":   file("", shapes("ind:1,parent:2", square(0, 0, 9), red), `{ty:3,ind:2,parent:1}`),
		"mattes":          file("", shapes("ind:1,tt:1,tp:2", square(0, 0, 9), red), shapes("ind:2,tt:1,tp:1", square(0, 0, 9), red)),
		"5000 copies":     file("", shapes("", square(0, 0, 9), red, repeater(5000))),
		"expanded":        file("", shapes("", repeater(1000), repeater(1000), repeater(1000))),
		"points":          file("", shapes("", `{ty:'sr',pt:{k:1e300}}`, red)),
	} {
		if _, err := convert(data); !fault.Is(err, fault.OutOfRange) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}

// FuzzConvert holds every file that is taken to nodes whose values and keys Flow takes, and can draw.
func FuzzConvert(f *testing.F) {
	for _, c := range pictures {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, err := convert(data)
		if err != nil {
			return
		}
		for node := range tree.All {
			values := []property.Values{node.Values.With(property.Values{"mask_id": {}, "asset_id": {}})}
			for name, keys := range node.Tracks {
				for _, key := range keys {
					values = append(values, property.Values{name: key.Value})
				}
			}
			for _, given := range values {
				if _, err := node.Kind.Parse(given, property.DefaultTheme()); err != nil {
					t.Fatal(err)
				}
			}
		}
		frameOf(t, tree)(5)
	})
}
