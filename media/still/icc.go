package still

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"caskfilm/media/colourspace"
)

// maxTags is twice the number of kinds that ICC.1 defines.
const maxTags = 200

var errDamagedProfile = errors.New("it is damaged or cut short")

// readProfile reads an ICC profile with the perceptual intent, as browsers do.
// Since version 4.4 a profile may also give CICP code points.
func readProfile(data []byte) (profile *Profile, stated *cicp, err error) {
	if stated, err = readTagTable(fileOf(data)); err != nil {
		return nil, nil, err
	}
	defer func() {
		if recover() != nil { // the library trusts the offsets inside a tag
			profile, err = nil, errDamagedProfile
		}
	}()
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, stated, errors.New("it is not for grey, RGB or CMYK")
	}
	channels := len(parsed.Header.DataColorSpace.BlackPoint())
	const compensateBlack, clip, mapGamut, optimise = false, false, false, true
	pipeline, err := parsed.CreateTransformerToSRGB(icc.PerceptualRenderingIntent, compensateBlack, channels, clip, mapGamut, optimise)
	if err != nil {
		return nil, stated, errDamagedProfile
	}
	name, _ := parsed.Description()
	name = fmt.Sprintf("%.80s", strings.ToValidUTF8(strings.Trim(name, "\x00 "), ""))
	profile = &Profile{Name: cmp.Or(name, "unnamed"), channels: channels, toLinear: func(in samples) mgl64.Vec3 {
		var out samples
		pipeline.TransformGeneral(out[:], in[:])
		return mgl64.Vec3{colourspace.FromSRGB(out[0]), colourspace.FromSRGB(out[1]), colourspace.FromSRGB(out[2])}
	}}
	if !profile.plausible() {
		return nil, stated, errDamagedProfile
	}
	return profile, stated, nil
}

// readTagTable makes sure that every tag is there, since the library allocates whatever the table claims (ICC.1, 7.3).
func readTagTable(f file) (stated *cicp, err error) {
	const signatureAt, countAt, entrySize = 36, 128, 12
	count := f.bigEndian(countAt, 4)
	if f.text(signatureAt, 4) != "acsp" || count > maxTags {
		return nil, errDamagedProfile
	}
	for i := range count {
		entry := f.part(countAt+4+i*entrySize, entrySize)
		at, size := entry.bigEndian(4, 4), entry.bigEndian(8, 4)
		if entry.Size() == 0 || !f.has(at, size) || !countsFit(f.bytes(at, size)) {
			return nil, errDamagedProfile
		}
		if entry.text(0, 4) == "cicp" {
			stated = &cicp{primaries: int(f.bigEndian(at+8, 1)), transfer: int(f.bigEndian(at+9, 1))}
		}
	}
	return stated, nil
}

// countsFit checks the two counts inside a tag that the library allocates by: a curve's points, and a name's languages.
func countsFit(tag []byte) bool {
	const countAt, maxLanguages, maxNameBytes = 8, 256, 256 << 10
	count := func(at int) int64 { return fileOf(tag).bigEndian(int64(at)+countAt, 4) }
	switch string(tag[:min(len(tag), 4)]) {
	case "mluc":
		return count(0) <= maxLanguages && len(tag) <= maxNameBytes
	case "curv", "mAB ", "mBA ":
		for at := 0; ; at++ {
			next := bytes.Index(tag[at:], []byte("curv"))
			at += next
			if next < 0 || 2*count(at) > int64(len(tag)) {
				return next < 0
			}
		}
	}
	return true
}
