package generation_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"mime"
	"mime/multipart"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/common/orders"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
)

func plain(t *testing.T, colour string) string {
	return testenv.Made(t, colour+".png", "-f lavfi -i color="+colour+":s=32x56 -frames:v 1")
}

func decode(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(file))
	return testkit.Must(picture, err)(t)
}

// named puts the colour of each plain picture in a request in the place of its link or its bytes.
func (s *harness) named(value any) any {
	switch value := value.(type) {
	case args:
		return s.named(map[string]any(value))
	case map[string]any:
		for name, member := range value {
			value[name] = s.named(member)
		}
	case []any:
		for i, item := range value {
			value[i] = s.named(item)
		}
	case string:
		file, _ := base64.StdEncoding.DecodeString(value)
		if strings.HasPrefix(value, s.FilesURL) {
			file = s.Uploaded(value)
		}
		if bytes.HasPrefix(file, []byte("\xff\xd8")) {
			seen := testenv.At(decode(s.t, file), 0.5, 0.5)
			isRed, isBlue := seen.From(testenv.RGB{255, 0, 0}) < 8, seen.From(testenv.RGB{0, 0, 255}) < 8
			return map[[2]bool]string{{true, false}: "red", {false, true}: "blue"}[[2]bool{isRed, isBlue}]
		}
	}
	return value
}

// The bodies are as each provider's SDK types them.
func TestEachModelIsAskedAsItsProviderDocuments(t *testing.T) {
	const red, blue = "asset_1", "asset_2"
	for name, c := range map[string]struct {
		kind      string
		arguments args
		line      string
		body      string
		dollars   float64
		ending    string
	}{
		"fal still": {"image", args{"seed": 7, "references": []string{blue, red}, "params": args{"resolution": "2K"}},
			"POST /fal-ai/nano-banana-2/edit",
			`{"prompt": "Go", "aspect_ratio": "16:9", "seed": 7, "num_images": 1, "resolution": "2K", "image_urls": ["blue", "red"]}`, 0.12, "png"},
		"fal text": {"video", args{"seed": 0, "duration": 6, "params": args{"generate_audio": "false", "negative_prompt": "$seed"}},
			"POST /fal-ai/veo3.1/fast",
			`{"prompt": "Go", "duration": "6s", "aspect_ratio": "16:9", "seed": 0, "resolution": "720p", "generate_audio": false, "negative_prompt": "$seed"}`, 0.6, "mp4"},
		"fal first frame": {"video", args{"seed": 7, "first_frame": red}, "POST /fal-ai/veo3.1/fast/image-to-video",
			`{"prompt": "Go", "duration": "4s", "aspect_ratio": "9:16", "seed": 7, "resolution": "720p", "generate_audio": true, "image_url": "red"}`, 0.6, "mp4"},
		"fal both frames": {"video", args{"seed": 7, "first_frame": red, "last_frame": blue, "aspect": "16:9"},
			"POST /fal-ai/veo3.1/fast/first-last-frame-to-video",
			`{"prompt": "Go", "duration": "4s", "aspect_ratio": "16:9", "seed": 7, "resolution": "720p", "generate_audio": true, "first_frame_url": "red", "last_frame_url": "blue"}`, 0.6, "mp4"},
		"fal music": {"sound", args{"duration": 60.5}, "POST /elevenlabs/music/v2.5", `{"prompt": "Go", "music_length_ms": 60500, "force_instrumental": true}`, 1.2, "mp3"},
		"gemini": {"image",
			args{"model": "gemini/3.1-flash-image", "seed": 7, "references": []string{red}, "params": args{"resolution": "4K"}},
			"POST /v1beta/models/gemini-3.1-flash-image:generateContent",
			`{"contents": [{"role": "user", "parts": [{"text": "Go"}, {"inlineData": {"mimeType": "image/jpeg", "data": "red"}}]}],
			"generationConfig": {"responseModalities": ["IMAGE"], "seed": 7, "imageConfig": {"aspectRatio": "16:9", "imageSize": "4K"}}}`, 0.151, "png"},
		"vertex": {"video", args{"model": "vertex/veo-3.1", "seed": 7, "duration": 8,
			"first_frame": red, "last_frame": blue, "params": args{"generate_audio": false}},
			"POST /v1/projects/films/locations/global/publishers/google/models/veo-3.1-generate-001:predictLongRunning",
			`{"instances": [{"prompt": "Go", "image": {"bytesBase64Encoded": "red", "mimeType": "image/jpeg"}, "lastFrame": {"bytesBase64Encoded": "blue", "mimeType": "image/jpeg"}}],
			"parameters": {"sampleCount": 1, "durationSeconds": 8, "seed": 7, "aspectRatio": "9:16", "resolution": "1080p", "generateAudio": false}}`, 1.6, "mp4"},
		"openai": {"image", args{"model": "openai/gpt-image-2", "aspect": "1:1", "params": args{"quality": "low"}},
			"POST /v1/images/generations",
			`{"model": "gpt-image-2", "prompt": "Go", "n": 1, "size": "1024x1024", "quality": "low"}`, 0.006, "png"},
		"elevenlabs effect": {"sound", args{"duration": 2.5, "params": args{"loop": true}}, "POST /v1/sound-generation?output_format=mp3_44100_128",
			`{"model_id": "eleven_text_to_sound_v2", "text": "Go", "duration_seconds": 2.5, "loop": true}`, 0.12, "mp3"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			s := newHarness(t, plain(t, "red"), plain(t, "blue"))
			result := s.result(s.buy(c.kind, with(c.arguments, args{"prompt": " Go\n"})))
			s.wantFile(result, c.ending)
			wantJSON(t, s.named(s.sent(c.line)), c.body)
			if s.Requests(c.line)[0].Line != c.line {
				t.Errorf("it asked %s", s.Requests(c.line)[0].Line)
			}
			wantJSON(t, result.Cost, fmt.Sprint(c.dollars))
			s.wantCharge(ledger.Charged, result.Cost)
			for _, upload := range s.Requests("/storage/") {
				s.Contains(upload.Header.Get("X-Fal-Object-Lifecycle"), "expiration_duration_seconds")
			}
		})
	}
}

func TestALocalServerIsFreeAndNeedsNoQuote(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t, plain(t, "red"), plain(t, "blue"))
	s.budget(0)
	s.Install(s.Editor.Home, args{"id": "my/sketch", "kind": "image", "provider": "openai", "max_references": 2, "takes_seed": true,
		"endpoints": []args{{"name": "sketch", "takes": []string{"references"}}}, "send": args{"seed": "$seed", "steps": 4}})
	drawn := args{"prompt": "Go", "references": []string{"asset_1", "asset_2"}}
	job := s.start("image", drawn)
	if result := s.result(job); result.Model != "my/sketch" || s.start("image", drawn) != job || s.balance().Total > 0 {
		t.Errorf("got %+v, and the balance %+v", result, s.balance())
	}
	request := s.Requests("POST /v1/images/edits")[0]
	_, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
	form := testkit.Must(multipart.NewReader(bytes.NewReader(request.Body), parameters["boundary"]).ReadForm(1 << 20))(t)
	wantJSON(t, form.Value, fmt.Sprintf(`{"model": ["sketch"], "prompt": ["Go"], "n": ["1"], "steps": ["4"], "seed": ["%d"]}`, *s.result(job).Seed))
	if files := form.File["image[]"]; len(files) != 2 || files[1].Header.Get("Content-Type") != "image/jpeg" {
		t.Errorf("the form has %v", form.File)
	}

	s.Inject("/images/", 1, testenv.Answer(200, `{"data": [{"url": "`+s.FilesURL+`/files/png"}]}`))
	if again := s.result(s.buy("image", drawn)); s.counts()["takes"] != 2 || *again.Seed == *s.result(job).Seed {
		t.Errorf("a quote did not make another take: %+v", again)
	}
}

func TestAPhotoIsSentUprightAndRedactedWithoutItsMetadata(t *testing.T) {
	t.Parallel()
	// It is stored on its side, with a white mark and a secret.
	stored := testkit.Must(os.ReadFile(testenv.Made(t, "side.jpg", "-f lavfi -i color=0x404040:s=96x64,drawbox=0:0:24:16:white:fill,drawbox=56:16:24:32:white:fill -frames:v 1")))(t)
	exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00GPS 53.3N 6.2W"
	tagged := fmt.Sprintf("%s\xff\xe1\x00%c%s%s", stored[:2], len(exif)+2, exif, stored[2:])
	s := newHarness(t, testkit.Write(t, t.TempDir()+"/photo.jpg", tagged))
	s.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0.5, "width": 1, "height": 0.5}})
	photo := s.Do("asset_place_on_canvas", args{"asset_id": "asset_1"}).ID
	card := s.Do("card_create", args{"kind": "prompt", "text": "The same, at night"}).ID
	s.Do("card_set_references", args{"card_id": card, "references": []string{photo}})
	s.Inject("POST /fal-ai/", 1, testenv.Answer(400, "enough"))
	s.wantFailure(s.buy("image", args{"card_id": card}), fault.ServiceFailed, "enough")
	file := s.Uploaded(s.sent("POST /fal-ai/")["image_urls"].([]any)[0].(string))
	sent := decode(t, file)
	if sent.Bounds().Size() != image.Pt(64, 96) || testenv.At(sent, 0.9, 0.1)[0] < 240 || testenv.At(sent, 0.5, 0.7)[0] > 80 ||
		bytes.Contains(file, []byte("Exif")) || bytes.Contains(file, []byte("GPS")) {
		t.Errorf("it sent %v with the mark %v and the secret %v, starting %q", sent.Bounds(), testenv.At(sent, 0.9, 0.1), testenv.At(sent, 0.5, 0.7), file[:60])
	}
}

func TestAGuideIsRenderedInItsModelsFormat(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	marked := testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 90, Width: 384, Height: 216})
	footage := testenv.Made(t, "located.mp4", "-i $ -c copy -metadata location=+53.3-006.2/ -metadata title=Secret", marked)
	s := newHarness(t, footage)
	s.Install(s.Editor.Home, args{"id": "fal/wan-vace-depth", "guide": args{"fps": 16, "shorter_side": 144}})
	s.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0.6, "width": 1, "height": 0.4}})
	card := s.Do("asset_place_on_canvas", args{"asset_id": "asset_1"}).ID
	s.Do("card_set", args{"card_id": card, "in": 1, "out": 2})
	guided := args{"prompt": "Go", "guide": card, "first_frame": card}
	estimate := s.estimate("video", guided)
	wantJSON(t, []any{estimate.Model, estimate.Duration, estimate.Dollars, estimate.Sends},
		`["fal/wan-vace-depth", 5.0625, 0.50625, [{"as": "first_frame", "asset_id": "asset_1", "time": 1.966667}, {"as": "guide", "asset_id": "asset_1", "time": 1}]]`)
	s.wantFile(s.result(s.buy("video", guided)), "mp4")

	body := s.sent("POST /fal-ai/wan")
	guide := s.Uploaded(body["video_url"].(string))
	path := testkit.Write(t, s.Path("guide.mp4"), string(guide))
	var want testmedia.Marks
	for frame := range 81 {
		want = append(want, testmedia.Mark{Source: 2, Frame: min(30+frame*30/16, 59)})
	}
	testenv.Shows(t, path, want)
	heard := testkit.Must(testmedia.DecodeSound(path, 0))(t)
	frame := testenv.Frame(t, path, 80, image.Pt(256, 144))
	if testenv.At(frame, 0.5, 0.8).From(testenv.RGB{}) > 8 || slices.Max(heard) > 0.001 ||
		bytes.Contains(guide, []byte("53.3")) || bytes.Contains(guide, []byte("Secret")) {
		t.Errorf("the guide has %v under its redaction, sound of %v, or metadata", testenv.At(frame, 0.5, 0.8), slices.Max(heard))
	}
	firstPath := testkit.Write(t, s.Path("first.jpg"), string(s.Uploaded(body["first_frame_url"].(string))))
	if first := testkit.Must(testmedia.Read(firstPath))(t); first[0] != (testmedia.Mark{Source: 2, Frame: 59}) {
		t.Errorf("the first frame is %v", first)
	}
}

func TestARenderedShotGuidesItsCardAndThoseThatDrawOnIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t, testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 200, Width: 192, Height: 108}), testenv.Result(t, "mp4"))
	shot := s.Do("card_create", args{"kind": "shot", "asset_id": "asset_1", "text": "Go"}).ID
	s.Do("generation_pick_take", args{"card_id": shot, "asset_id": "asset_2"})
	card := s.Do("card_create", args{"kind": "prompt", "text": "Go"}).ID
	s.Do("card_set_references", args{"card_id": card, "references": []string{shot}})
	for _, name := range []string{shot, card} {
		estimate := s.estimate("video", args{"card_id": name})
		wantJSON(t, []any{estimate.Model, estimate.Duration, estimate.Sends, estimate.Notes}, `["fal/wan-vace-depth", 7.0625, [{"as": "guide", "asset_id": "asset_1", "time": 0}], null]`)
	}
	s.Contains(s.estimate("video", args{"card_id": card, "duration": 5.0625}).Notes[0], "Only the first 5.0625 s")
}

func TestACardGivesTheDefaultsAndNothingAskedForIsDropped(t *testing.T) {
	t.Parallel()
	s := newHarness(t, testenv.Result(t, "png"))
	still := s.Do("asset_place_on_canvas", args{"asset_id": "asset_1"}).ID
	empty := s.Do("card_create", args{"kind": "prompt"}).ID
	card := s.Do("card_create", args{"kind": "prompt", "text": "Go"}).ID
	s.Do("card_set", args{"card_id": card, "duration": 4.5})
	s.Do("card_set_references", args{"card_id": card, "first_frame": still})
	wantJSON(t, []any{s.estimate("video", args{"card_id": card}).Duration, s.estimate("sound", args{"card_id": card}).Duration,
		s.estimate("video", args{"card_id": card}).Sends,
		s.estimate("video", args{"card_id": card, "references": []string{}}).Sends}, `[6, 4.5, [{"as": "first_frame", "asset_id": "asset_1"}], null]`)

	s.Do("card_set_references", args{"card_id": card, "references": []string{empty}})
	veo := args{"kind": "video", "prompt": "Go", "model": "fal/veo-3.1-fast"}
	for _, c := range []struct {
		args
		fault.Code
		says string
	}{
		{args{"kind": "video", "card_id": card}, fault.InvalidArgument, empty + " has no picture yet"},
		{args{"kind": "image", "card_id": empty}, fault.InvalidArgument, "give prompt"},
		{args{"kind": "image", "prompt": "Go", "duration": 4}, fault.InvalidArgument, "only the arguments of generation_start_image"},
		{args{"kind": "image", "prompt": "Go", "model": "openai/gpt-image-2", "seed": 1}, fault.InvalidArgument, "takes no seed"},
		{args{"kind": "image", "prompt": "Go", "model": "fal/nano-banana"}, fault.NotFound, "nearest is fal/nano-banana-2"},
		{args{"kind": "video", "prompt": "Go", "last_frame": "asset_1"}, fault.InvalidArgument, "no model"},
		{with(veo, args{"kind": "sound"}), fault.InvalidArgument, "makes video"},
		{with(veo, args{"duration": 5}), fault.OutOfRange, "one of 4, 6, 8 s"},
		{with(veo, args{"aspect": "1:1"}), fault.InvalidArgument, "16:9, 9:16"},
		{with(veo, args{"references": []string{"asset_1"}}), fault.InvalidArgument, "text + first_frame + last_frame"},
		{with(veo, args{"guide": "asset_1"}), fault.InvalidArgument, "is a still"},
		{with(veo, args{"params": args{"num_videos": 4}}), fault.InvalidArgument, "generate_audio, negative_prompt, resolution"},
		{with(veo, args{"params": args{"resolution": "4k"}}), fault.InvalidArgument, "720p, 1080p"},
		{with(veo, args{"params": args{"resolution": []int{1}}}), fault.InvalidArgument, "params must be"},
	} {
		s.Refuses("generation_estimate", c.args, c.Code, c.says)
	}
}

func TestModelsAreListedWithTheirPricesAndWhatTheyLack(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.editModels(`"fal":{"key_variable":"`+testenv.KeyVariable, `"fal":{"key_variable":"CASKFILM_UNSET_KEY`)
	videos := testenv.Ask[orders.ModelList](s.Client, "generation_list_models", args{"kind": "video", "limit": 2})
	fal, vertex := videos.Models[0], videos.Models[1]
	if fal.Kind != "video" || fal.Provider != "fal" || fal.Rate != "$0.10 to $0.15 per second" ||
		fal.Ready || !strings.Contains(fal.Needs, "CASKFILM_UNSET_KEY") || !vertex.Ready || videos.Total != 4 {
		t.Errorf("got %+v", videos)
	}
	if chosen := s.estimate("video", fox).Model; chosen != string(vertex.ID) {
		t.Errorf("the default is %s, though it has no key", chosen)
	}
	s.Contains(s.JSON("meta_capabilities", nil), `"what":"the provider fal"`, "CASKFILM_UNSET_KEY")
	s.Contains(s.JSON("generation_get_model", args{"model": fal.ID}),
		`"text + first_frame"`, `"values":[4,6,8]`, `"aspects":["16:9","9:16"]`, `"1080p"`, `"source":"https://fal.ai/`)
	s.Contains(s.JSON("generation_get_model", args{"model": "openai/gpt-image-2"}), `"max_characters":32000`, `"3:2":"1536x1024"`)
	for _, model := range testenv.Ask[orders.ModelList](s.Client, "generation_list_models", nil).Models {
		detail := testenv.Ask[orders.ModelDetail](s.Client, "generation_get_model", args{"model": model.ID})
		if !detail.Scratch && (detail.Price.Read == "" || detail.Price.Source == "") {
			t.Errorf("the price of %s has no date or no source", model.ID)
		}
	}
	if len(s.Requests("")) > 0 {
		t.Error("a read asked a service")
	}
}

func TestAUsersModelsAreReadAsTypedOrRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	write := func(text string) { testkit.Write(t, s.Editor.Home.Path("models.json"), text) }
	write("\ufeff// mine\r\n" + `{"models": [{"id": "fal/veo-3.1-fast", "price": {"dollars": "$0.2", "per": "second",},},],}`)
	estimate := s.estimate("video", with(fox, args{"params": args{"generate_audio": false}, "model": "fal/veo-3.1-fast"}))
	if estimate.Dollars != 80*cent || estimate.PriceRead != "" {
		t.Errorf("a new price kept a part of the old one: %+v", estimate)
	}
	write(`{"models": [{"id": "openai/gpt-image-2", "about": "Dear"}]}`)
	if first := testenv.Ask[orders.ModelList](s.Client, "generation_list_models", nil).Models[0].ID; first != "fal/nano-banana-2" {
		t.Errorf("changing %s made it the default", first)
	}
	own := func(fields string) string {
		return `{"models": [{"id": "my/model", "kind": "video", "provider": "fal", "endpoints": [{"name": "a/b"}], "send": {"prompt": "$prompt"}` + fields + `}]}`
	}
	const free = `, "price": {"dollars": 0}`
	for text, says := range map[string]string{
		`{"models": [`:                       "line 1",
		own(""):                              "needs a price",
		own(`, "prize": {"dollars": 1}`):     `unknown field "prize"`,
		own(`, "price": {"per": "request"}`): "needs dollars",
		own(`, "price": {"dollars": -1, "per": "request"}`):                                                     "0 or more",
		own(`, "price": {"dollars": 1}`):                                                                        "must be per",
		own(`, "price": {"dollars": 1, "per": "second"}`):                                                       "needs a duration",
		own(`, "price": {"dollars": 1, "per": "request", "when": [{"params": {"size": "big"}, "dollars": 2}]}`): "needs a param",
		own(free + `, "duration": {"values": [5], "default": 5}`):                                               "does not send $seconds",
		own(free + `, "endpoints": [{"name": "a/b", "takes": ["first_frame"]}]`):                                "does not send $first_frame",
		own(free + `, "send": {"prompt": "$promt"}`):                                                            "$promt",
		own(free + `, "params": {"steps": {"default": 50, "max": 20}}`):                                         "at most 20",
		own(free + `, "provider": "fall"`):                                                                      "elevenlabs",
		`{"providers": {"fal": {"key_variable": "` + testenv.Key + `"}}}`:                                       "never the key itself",
		`{"providers": {"fal": {"url": "queue"}}}`:                                                              "its url must be",
	} {
		write(text)
		s.Refuses("generation_list_models", nil, fault.InvalidArgument, "models.json", says)
		s.checkNoKeyIn("the refusal", s.Try("generation_list_models", nil).Error())
	}
	write("")
}
