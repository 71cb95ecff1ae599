package woff_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/go-text/typesetting/font/opentype"
	webfont "github.com/tdewolff/font"
	"golang.org/x/image/font/gofont/goitalic"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/assets"
	"caskfilm/media/woff"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func asWOFF(t testing.TB, font []byte) []byte {
	loader := testkit.Must(opentype.NewLoader(bytes.NewReader(font)))(t)
	tags := loader.Tables()
	file := make([]byte, 44+20*len(tags))
	copy(file, "wOFF"+string(font[:4]))
	for i, tag := range tags {
		var packed bytes.Buffer
		table, packer := testkit.Must(loader.RawTable(tag))(t), zlib.NewWriter(&packed)
		packer.Write(table)
		packer.Close()
		stored := packed.Bytes()
		if len(stored) >= len(table) {
			stored = table
		}
		binary.Encode(file[44+20*i:], binary.BigEndian, []uint32{uint32(tag), uint32(len(file)), uint32(len(stored)), uint32(len(table))})
		file = append(file, stored...)
	}
	binary.Encode(file[8:], binary.BigEndian, []uint32{uint32(len(file)), uint32(len(tags)) << 16})
	return file
}

// asWOFF2 transforms the outlines.
func asWOFF2(t testing.TB, font []byte) []byte {
	return testkit.Must(testkit.Must(webfont.ParseSFNT(font, 0))(t).WriteWOFF2())(t)
}

func TestAWebFontDrawsAsTheFontThatItHolds(t *testing.T) {
	r := filmtest.New(t)
	inter := testkit.Must(os.ReadFile("../typeset/fonts/Inter-Bold.otf"))(t)
	r.Start(testenv.Args{"width": 160, "height": 90})
	r.Do("title_add", testenv.Args{"text": "Café & Ångström", "at": 0, "size": 0.2})
	look := func(name string, font []byte) any {
		r.Do("library_import", testenv.Args{"paths": []string{testkit.Write(t, r.Path(name), string(font))}})
		fonts := testenv.Ask[assets.FontList](r.Client, "font_list", testenv.Args{"limit": 10}).Fonts
		fonts = slices.DeleteFunc(fonts, func(f assets.Font) bool { return f.Asset == "" })
		r.Do("title_set", testenv.Args{"clip_id": "clip_1", "font": fonts[len(fonts)-1].Asset})
		return []any{fonts[len(fonts)-1].Family, r.Look("timeline_render_frame", testenv.Args{"at": 1, "width": 160, "format": "png"})}
	}
	if want := look("go.ttf", goitalic.TTF); !reflect.DeepEqual(look("go.woff2", asWOFF2(t, goitalic.TTF)), want) {
		t.Error("a WOFF2 font draws otherwise")
	}
	if want := look("inter.otf", inter); !reflect.DeepEqual(look("inter.woff", asWOFF(t, inter)), want) {
		t.Error("a WOFF font draws otherwise")
	}
}

func TestAFileThatUnpacksWithoutEndIsRefused(t *testing.T) {
	file := bytes.NewBufferString("wOF2" + strings.Repeat("\x00", 9) + "\x01" + strings.Repeat("\x00", 34) + "\x00\x10")
	packer := brotli.NewWriterLevel(file, 1)
	packer.Write(make([]byte, woff.MaxBytes+1))
	packer.Close()
	if _, err := woff.Unpack(file.Bytes()); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func FuzzUnpack(f *testing.F) {
	small := testkit.Must(testkit.Must(webfont.ParseSFNT(goitalic.TTF, 0))(f).Subset([]uint16{0, 36, 37},
		webfont.SubsetOptions{Tables: webfont.KeepMinTables}))(f).Write()
	f.Add(asWOFF(f, small))
	f.Add(asWOFF2(f, small))
	f.Fuzz(func(t *testing.T, file []byte) {
		if font, err := woff.Unpack(file); err == nil && len(font) > 2*woff.MaxBytes {
			t.Errorf("it unpacks to %d bytes", len(font))
		}
	})
}
