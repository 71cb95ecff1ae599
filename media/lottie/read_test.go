package lottie

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
)

func animation(more string) string {
	return testkit.LooseJSON(`{fr:10,ip:0,op:20,w:100,h:100,layers:[]` + more + `}`)
}

var moving = animation(`,layers:[{ty:4.0,nm:7,hd:0,ks:{p:{s:true,x:{k:1},y:{k:[{t:0,s:[1],h:true},{t:5,s:2}]}}},shapes:[{ty:'gr',it:[
	{ty:'sh',ks:{k:[{t:0,s:[{c:true,v:[[0,1]],i:[[0,0]],o:[[0,0]]}],o:{x:0.1,y:0},i:{x:[1,0.5],y:[1,1]}}]}},
	{ty:'st',c:{k:[1,0,0],x:'time'},w:{k:2},o:{k:100}},{ty:'zz'},{ty:'tr'}]}]}]`)

func zipped(t testing.TB, namesAndContents ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(namesAndContents); i += 2 {
		testkit.Must(testkit.Must(archive.Create(namesAndContents[i]))(t).Write([]byte(namesAndContents[i+1])))(t)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestWhatIsReadIsWrittenTheSame(t *testing.T) {
	first := testkit.Must(Read([]byte("\ufeff" + moving)))(t)
	second := testkit.Must(Read(testkit.Must(json.Marshal(first.Animation))(t)))(t)
	if !reflect.DeepEqual(first.Animation, second.Animation) {
		t.Errorf("got %s", testkit.Must(json.Marshal(second.Animation))(t))
	}
	layer := first.Layers[0]
	stroke := layer.Shapes[0].(*Group).Items[1].(*Stroke)
	if layer.Name != "7" || !layer.Transform.Position.Y.Keyframes[0].Hold || stroke.Colour.Expression != "time" {
		t.Errorf("got %+v", layer)
	}
}

func TestBothVersionsOfTheArchiveGiveTheirFirstAnimationAndItsImages(t *testing.T) {
	for _, c := range []struct{ manifest, animations, images string }{
		{`{activeAnimationId:'b',animations:[{id:'a'},{id:'b'}]}`, "animations/", "images/"},
		{`{version:'2',initial:{animation:'b'},animations:[{id:'a'},{id:'b'}]}`, "a/", "i/"},
	} {
		file := testkit.Must(Read(zipped(t,
			"manifest.json", testkit.LooseJSON(c.manifest), c.animations+"a.json", animation(""), c.animations+"b.json", moving,
			c.images+"dot.png", "pixels")))(t)
		image := testkit.Must(file.Image(Asset{Folder: "/" + c.images, Path: "dot.png"}))(t)
		if len(file.Layers) != 1 || string(image) != "pixels" || len(file.Unread) != 1 {
			t.Errorf("%s gave %+v", c.manifest, file)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	manifest := testkit.LooseJSON(`{animations:[{id:'a'}]}`)
	for says, data := range map[string]string{
		"no list of layers":  `{"name": "a package"}`,
		"broken on line 2":   "{\n\"fr\": ",
		"JSON string":        animation(",w:'wide'"),
		"frame rate":         animation(",fr:0"),
		"not after":          animation(",op:0"),
		"3600 s":             animation(",op:100000"),
		"size":               animation(",h:1e9"),
		"nested too deep":    strings.Repeat("[", 200),
		"too many layers":    animation(",assets:[{layers:[" + strings.Repeat("{},", MaxItems) + "{}]}]"),
		"too many keyframes": `{"k":[` + strings.Repeat("0,", MaxValues),
		"size times depth":   strings.Repeat("[", 90) + strings.Repeat(" ", 12<<20) + "]",
		"archive is damaged": "PK\x03\x04",
		`no "a/a.json"`:      string(zipped(t, "manifest.json", manifest)),
	} {
		if _, err := Read([]byte(data)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}

func TestAllThatIsUnzippedCountsTowardsOneLimit(t *testing.T) {
	file := testkit.Must(Read(zipped(t,
		"manifest.json", testkit.LooseJSON(`{animations:[{id:'a'}]}`), "a/a.json", moving, "i/dot.png", "pixels")))(t)
	file.unpacked = MaxBytes - 5
	if _, err := file.Image(Asset{Path: "dot.png"}); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("got %v", err)
	}
}

func TestImagesComeOnlyFromTheFileAndItsFolder(t *testing.T) {
	dir := t.TempDir()
	outside := testkit.Write(t, filepath.Join(dir, "outside.png"), "private")
	if err := os.MkdirAll(filepath.Join(dir, "own", "images"), 0o777); err != nil {
		t.Fatal(err)
	}
	testkit.Write(t, filepath.Join(dir, "own", "images", "dot.png"), "pixels")
	if err := os.Symlink(outside, filepath.Join(dir, "own", "link.png")); err != nil {
		t.Fatal(err)
	}
	file := testkit.Must(Open(testkit.Write(t, filepath.Join(dir, "own", "a.json"), moving)))(t)
	for _, asset := range []Asset{{Folder: "images/", Path: "dot.png"}, {Path: "data:image/png;base64,cGl4ZWxz"}} {
		if data, err := file.Image(asset); string(data) != "pixels" {
			t.Errorf("%v gave %q, %v", asset, data, err)
		}
	}
	for _, path := range []string{"../outside.png", outside, "link.png", "file://" + outside, "images"} {
		if data, err := file.Image(Asset{Path: path}); err == nil {
			t.Errorf("%s gave %q", path, data)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(moving))
	f.Add(zipped(f, "manifest.json", testkit.LooseJSON(`{animations:[{id:'a'}]}`), "a/a.json", moving))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Read(data); err == nil && !(file.Seconds() > 0 && file.Seconds() <= MaxSeconds+40) {
			t.Errorf("it took a file of %v s", file.Seconds())
		}
	})
}
