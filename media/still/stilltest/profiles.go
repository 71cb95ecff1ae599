// Package stilltest makes colour profiles, and picture files that state things which ffmpeg cannot write.
package stilltest

import (
	"encoding/binary"
	"math"
	"slices"
)

// Pack joins strings, bytes and sized numbers, with the high byte first.
func Pack(parts ...any) (data []byte) {
	for _, part := range parts {
		if text, ok := part.(string); ok {
			part = []byte(text)
		}
		var err error
		if data, err = binary.Append(data, binary.BigEndian, part); err != nil {
			panic(err)
		}
	}
	return data
}

func fixed(values ...float64) (data []byte) {
	for _, value := range values {
		data = append(data, Pack(int32(math.Round(value*(1<<16))))...)
	}
	return data
}

type tag struct {
	name string
	data []byte
}

func profile(name string, version byte, classAndSpaces string, tags ...tag) []byte {
	const headerSize = 128
	tags = append(tags, tag{"desc", Pack("desc", uint32(0), uint32(len(name)+1), name, make([]byte, 80))})
	table, body := Pack(uint32(len(tags))), []byte{}
	for _, t := range tags {
		table = append(table, Pack(t.name, uint32(headerSize+4+12*len(tags)+len(body)), uint32(len(t.data)))...)
		body = slices.Concat(body, t.data, make([]byte, -len(t.data)&3))
	}
	header := Pack(uint32(headerSize+len(table)+len(body)), uint32(0), []byte{version, 0, 0, 0}, classAndSpaces, make([]byte, 12),
		"acsp", make([]byte, 28), fixed(0.9642, 1, 0.8249))
	return slices.Concat(header, make([]byte, headerSize-len(header)), table, body)
}

func gamma(exponent float64) []byte {
	return Pack("curv", uint32(0), uint32(1), uint16(math.Round(exponent*256)))
}

var sRGBCurve = Pack("para", uint32(0), uint16(3), uint16(0), fixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))

func matrix(name string, version byte, curve []byte, columns ...float64) []byte {
	var tags []tag
	for i, channel := range []string{"r", "g", "b"} {
		tags = append(tags, tag{channel + "XYZ", Pack("XYZ ", uint32(0), fixed(columns[3*i:][:3]...))}, tag{channel + "TRC", curve})
	}
	return profile(name, version, "mntrRGB XYZ ", tags...)
}

var sRGBColumns = []float64{0.4361, 0.2225, 0.0139, 0.3851, 0.7169, 0.0971, 0.1431, 0.0606, 0.7141}

// The usual profiles, and one of each other kind.
var (
	SRGB      = matrix("sRGB", 4, sRGBCurve, sRGBColumns...)
	DisplayP3 = matrix("Display P3", 4, sRGBCurve, 0.5151, 0.2412, -0.0011, 0.2920, 0.6922, 0.0419, 0.1571, 0.0666, 0.7841)
	AdobeRGB  = matrix("Adobe RGB", 2, gamma(2.2), 0.6097, 0.3111, 0.0195, 0.2053, 0.6257, 0.0609, 0.1492, 0.0632, 0.7446)
	ProPhoto  = matrix("ProPhoto", 2, gamma(1.8), 0.7977, 0.2880, 0, 0.1352, 0.7119, 0, 0.0313, 0.0001, 0.8249)
	Grey      = profile("Grey 1.8", 2, "mntrGRAYXYZ ", tag{"kTRC", gamma(1.8)})
	// Swapped is a table that takes linear sRGB with its red and blue exchanged.
	Swapped = profile("Swapped", 2, "scnrRGB XYZ ", tag{"A2B0", table(3, func(in []float64) [3]float64 {
		return light(in[2], in[1], in[0])
	})})
	// Inks is a table for inks that each take away all of one primary's light, and a black that takes three quarters of all.
	Inks = profile("Ideal inks", 2, "prtrCMYKXYZ ", tag{"A2B0", table(4, func(in []float64) [3]float64 {
		left := 1 - 0.75*in[3]
		return light((1-in[0])*left, (1-in[1])*left, (1-in[2])*left)
	})})
)

func light(red, green, blue float64) (xyz [3]float64) {
	for i := range xyz {
		xyz[i] = red*sRGBColumns[i] + green*sRGBColumns[3+i] + blue*sRGBColumns[6+i]
	}
	return xyz
}

// table is a lut16Type with two points a side, whose last channel changes fastest.
func table(channels int, xyz func([]float64) [3]float64) []byte {
	data := Pack("mft2", uint32(0), []byte{byte(channels), 3, 2, 0}, fixed(1, 0, 0, 0, 1, 0, 0, 0, 1), uint16(2), uint16(2),
		slices.Repeat([]uint16{0, 0xffff}, channels))
	for corner := range 1 << channels {
		in := make([]float64, channels)
		for i := range in {
			in[i] = float64(corner >> (channels - 1 - i) & 1)
		}
		for _, value := range xyz(in) {
			data = append(data, Pack(uint16(math.Round(value*(1<<15))))...)
		}
	}
	return append(data, Pack(slices.Repeat([]uint16{0, 0xffff}, 3))...)
}
