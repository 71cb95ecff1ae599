package flow_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/animations"
	"caskfilm/flow/importer"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/probe"
	"caskfilm/media/lottie"
)

// slidingLottie is 90 pixels square. In its one second a red square of 10 crosses from 0 to 80, below a blue picture.
func slidingLottie(e *flowtest.Env) string {
	blue := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(blue, blue.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, blue, nil); err != nil {
		e.T.Fatalf("%v", err)
	}
	return testkit.Write(e.T, e.Path("slide.json"), testkit.LooseJSON(`{fr:10,ip:0,op:10,w:90,h:90,
		assets:[{id:'i',w:20,h:20,p:'data:image/jpeg;base64,`+base64.StdEncoding.EncodeToString(picture.Bytes())+`'}],
		layers:[{ty:2,refId:'i',ip:0,op:10,ef:[{ty:5,nm:'Glow'}]},
			{ty:1,nm:'Slider',sw:10,sh:10,sc:'#ff0000',ip:0,op:10,ks:{p:{k:[{t:0,s:[0,40]},{t:10,s:[80,40]}]}}}]}`))
}

func showsSlider(t *testing.T, e *flowtest.Env, at float64, colour testenv.RGB, left int) {
	t.Helper()
	frame := e.Frame(at)
	got, want := frame.Where(colour), image.Rect(left, 40, left+10, 50)
	if got != want || frame.RGB(45, 10).From(testenv.RGB{0, 0, 255}) > 8 {
		t.Errorf("at %v s the square is at %v, not %v, and the picture is %v", at, got, want, frame.RGB(45, 10))
	}
}

func TestALottieFileBecomesNodesThatCanBeEdited(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	result := testenv.Ask[importer.Result](e, "node_import", args{"path": slidingLottie(e), "at": 0.5})
	if result.Nodes != 3 || len(result.LeftOut) != 1 {
		t.Errorf("got %+v", result)
	}
	e.Do("node_set", args{"node_ids": "Slider", "properties": args{"fill": "#00ff00"}})
	showsSlider(t, e, 1, testenv.RGB{0, 255, 0}, 35+40)
	e.Refuses("node_import", args{"path": testkit.Write(t, e.Path("other.json"), "{}")}, fault.BadMedia, "not a Lottie animation")
}

func TestAColourThatChangesIsReplacedAllTheWay(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	path := testkit.Write(t, e.Path("fade.json"), testkit.LooseJSON(`{fr:10,ip:0,op:10,w:90,h:90,markers:[{cm:'half',tm:5}],
		layers:[{ty:4,ip:0,op:10,shapes:[{ty:'rc',p:{k:[45,45]},s:{k:[90,90]}},{ty:'fl',c:{k:[{t:0,s:[1,0,0]},{t:10,s:[0,0,1]}]}}]}]}`))
	result := testenv.Ask[importer.Result](e, "node_import", args{"path": path, "colours": args{"#ff0000": "#00ff00"}})
	if !slices.Equal(result.Colours, []string{"#00ff00", "#0000ff"}) || !strings.Contains(fmt.Sprint(result.Warnings), `"half" at 0.5`) {
		t.Errorf("got %+v", result)
	}
	if got := e.Frame(0.5).RGB(80, 45); got.From(testenv.RGB{0, 128, 128}) > 4 {
		t.Errorf("half way it is %v", got)
	}
	keys := testenv.Ask[animations.List](e, "keyframe_list", nil).Keyframes
	e.Do("keyframe_set", args{"node_id": keys[0].NodeID, "property": "fill", "time": 0, "value": "accent"})
	e.Do("composition_set_theme", args{"colours": args{"accent": "#ff0"}})
	if got := e.Frame(0.5).RGB(80, 45); len(keys) != 2 || got.From(testenv.RGB{128, 128, 128}) > 4 {
		t.Errorf("it has %d keys, and once the first is recoloured it is %v half way", len(keys), got)
	}
}

func TestColoursBetweenAFilesOwnFollowTheTheme(t *testing.T) {
	t.Parallel()
	const square = `{ty:'rc',p:{k:[45,45]},s:{k:[90,90]}}`
	const eased = `o:{x:0.5,y:0},i:{x:0.5,y:1}`
	for name, content := range map[string]string{
		"remapped to turn back half way": `assets:[{id:'a',layers:[{ty:4,ip:0,op:10,shapes:[` + square + `,
			{ty:'fl',c:{k:[{t:0,s:[1,0,0]},{t:10,s:[0,0,1]}]}}]}]}],
			layers:[{ty:0,refId:'a',w:90,h:90,ip:0,op:10,tm:{k:[{t:0,s:[0]},{t:5,s:[0.5]},{t:10,s:[0]}]}}]`,
		"a tint that is eased, and remapped with another easing": `assets:[{id:'a',layers:[{ty:4,ip:0,op:10,
			ef:[{ty:20,ef:[{v:{k:[0,0,1]}},{v:{k:[0,0,1]}},{v:{k:[{t:0,s:[0],` + eased + `},{t:10,s:[100]}]}}]}],
			shapes:[` + square + `,{ty:'fl',c:{k:[1,0,0]}}]}]}],
			layers:[{ty:0,refId:'a',w:90,h:90,ip:0,op:10,tm:{k:[{t:0,s:[0],` + eased + `},{t:10,s:[1]}]}}]`,
		"a letter that is half selected": `fonts:{list:[{fName:'F',fFamily:'F',fStyle:''}]},
			chars:[{ch:'a',fFamily:'F',style:'',w:90,data:{shapes:[` + square + `]}}],
			layers:[{ty:5,ip:0,op:10,t:{d:{k:[{t:0,s:{f:'F',s:100,t:'a',fc:[1,0,0]}}]},
			a:[{s:{a:{k:[{t:0,s:[0]},{t:5,s:[50]},{t:10,s:[0]}]}},a:{fc:{k:[0,0,1]}}}]}}]`,
		"a gradient's stop of opacity": `layers:[{ty:4,ip:0,op:10,shapes:[` + square + `,
			{ty:'gf',t:1,s:{k:[0,0]},e:{k:[90,0]},g:{p:2,k:{k:[0,1,0,0,1,0,0,1,0,1,0.5,1,1,1]}}}]}]`,
	} {
		e := warmProject(t, nil)
		path := testkit.Write(t, e.Path("blend.json"), testkit.LooseJSON(`{fr:10,ip:0,op:10,w:90,h:90,`+content+`}`))
		result := testenv.Ask[importer.Result](e, "node_import", args{"path": path, "colours": args{"#ff0000": "accent"}})
		e.Do("composition_set_theme", args{"colours": args{"accent": "#ff0"}})
		slices.Sort(result.Colours)
		if got := e.Frame(0.5).RGB(80, 45); got.From(testenv.RGB{128, 128, 128}) > 4 || fmt.Sprint(result.Colours) != "[#0000ff accent]" {
			t.Errorf("%s: half way from yellow to blue it is %v, and its colours are %v", name, got, result.Colours)
		}
	}
}

func TestTheImagesBesideALottieAssetAreNeverOverwritten(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	picture := testkit.Write(t, e.Path("images/logo.png"), "the only copy")
	animation := testkit.LooseJSON(`{fr:10,ip:0,op:10,w:90,h:90,
		assets:[{id:'i',w:20,h:20,u:'images/',p:'logo.png'}],layers:[{ty:2,refId:'i',ip:0,op:10}]}`)
	e.Do("library_import", args{"paths": testkit.Write(t, e.Path("logo.json"), animation)})
	isProtected := func(path string) {
		t.Helper()
		e.Refuses("export_start", args{"path": path, "at": 0, "overwrite": true}, fault.InvalidArgument, "never overwritten")
	}
	isProtected(picture)
	testkit.Write(t, e.Path("logo.json"), animation[:20])
	isProtected(picture)
	testkit.Write(t, e.Path("logo.json"), strings.Replace(animation, "logo.png", "new.png", 1))
	isProtected(testkit.Write(t, e.Path("images/new.png"), "named since the import"))
}

func TestALottieAssetPlaysLikeAVideo(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	asset := e.Do("library_import", args{"paths": []string{slidingLottie(e)}}).IDs[0]
	e.Add("image", args{"asset_id": asset, "x": 35, "in": 0.2, "speed": 2, "loop": true})
	showsSlider(t, e, 0.1, testenv.RGB{255, 0, 0}, 35+32)
	showsSlider(t, e, 0.6, testenv.RGB{255, 0, 0}, 35+48)
	e.Contains(strings.Join(e.Export(e.Path("out.mp4"), args{"end": 0.2}).Warnings, " "), "Glow")
}

// unlikeReference says why a sample's middle frame is not lottie-web 5.13's.
var unlikeReference = map[string]string{
	"AnimatedShadow": "lottie-web cuts a shadow off at the box of what casts it, which is listed",
	"starfish":       "its shape comes from expressions, which are listed",
}

func TestLottieSamplesMatchTheirReferences(t *testing.T) {
	for _, path := range testkit.Samples(t, "lottie/*.json") {
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		t.Run(name, func(t *testing.T) {
			if why := unlikeReference[name]; why != "" {
				t.Skip(why)
			}
			file := testkit.Must(lottie.Open(path))(t)
			e := flowtest.Closed(t)
			e.Start(args{"width": 256, "height": 256, "fps": math.Round(file.Rate()*1000) / 1000, "duration": 20})
			e.Do("node_set", args{"node_ids": "root", "properties": args{"fill": "#ffffff"}})
			e.JSON("node_import", args{"path": path})
			got := e.Frame(math.Floor((file.Out-file.In)/2)/file.Rate() + 1e-4)
			encoded := testkit.Must(os.ReadFile(filepath.Join(filepath.Dir(path), "reference", name+".png")))(t)
			want := image.NewRGBA(image.Rect(0, 0, 256, 256))
			draw.Draw(want, want.Rect, image.White, image.Point{}, draw.Src)
			draw.Draw(want, want.Rect, testkit.Must(png.Decode(bytes.NewReader(encoded)))(t), image.Point{}, draw.Over)
			off := 0
			for i := range 256 * 256 {
				if c := want.RGBAAt(i%256, i/256); got.RGB(i%256, i/256).From(testenv.RGB{int(c.R), int(c.G), int(c.B)}) > 64 {
					off++
				}
			}
			if t.Logf("%d pixels differ", off); off > 256*256/200 {
				t.Fail()
			}
		})
	}
}

func TestAProberThatIsNotFlowsRefusesLottieByName(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	_, err := probe.NewProber(e.Editor.Cache).Probe(t.Context(), slidingLottie(e), library.Interpretation{})
	if !fault.Is(err, fault.BadMedia) || !strings.Contains(err.Error(), "only Cask Flow") {
		t.Errorf("got %v", err)
	}
}
