package still

import (
	"bytes"
	"encoding/binary"
)

// Tags of TIFF 6.0 and of EXIF, which is stored as a TIFF.
const (
	widthTag, bitsTag, samplesTag, planarTag, predictorTag = 256, 258, 277, 284, 317
	photometricTag, orientationTag, extraSamplesTag        = 262, 274, 338
	stripsTag, stripSizesTag, tilesTag, tileSizesTag       = 273, 279, 324, 325
	profileTag, exifTag, interoperabilityTag, ruleTag      = 34675, 34665, 40965, 1
)

// Values of the photometric tag.
const greySamples, rgbSamples, cmykSamples = 1, 2, 5

// directory is one list of tags in a TIFF.
type directory struct {
	file
	order   binary.ByteOrder
	entries map[int64]entry
}

// entry is where a tag's values are, and where it is listed.
type entry struct{ at, width, count, listed int64 }

// widths are those of the types that are whole numbers or bytes.
var widths = map[int64]int64{1: 1, 2: 1, 3: 2, 4: 4, 7: 1, 9: 4, 13: 4}

// firstDirectory has no entries if it is not all in the file.
func firstDirectory(f file) directory {
	d := directory{file: f, order: binary.BigEndian}
	if f.text(0, 2) == "II" {
		d.order = binary.LittleEndian
	}
	return d.directoryAt(f.number(4, 4, d.order))
}

func (d directory) directoryAt(at int64) directory {
	const entrySize, inline = 12, 4
	count := d.number(at, 2, d.order)
	list := fileOf(d.bytes(at+2, count*entrySize))
	d.entries = map[int64]entry{}
	for place := int64(0); at > 0 && place < list.Size(); place += entrySize {
		e := entry{at: at + 2 + place + 8, width: widths[list.number(place+2, 2, d.order)], count: list.number(place+4, 4, d.order)}
		e.listed = at + 2 + place
		if e.width*e.count > inline {
			e.at = list.number(place+8, 4, d.order)
		}
		d.entries[list.number(place, 2, d.order)] = e
	}
	return d
}

// value returns one of a tag's values, or 0.
func (d directory) value(tag, n int64) int64 {
	e := d.entries[tag]
	return d.number(e.at+n*e.width, e.width, d.order)
}

func (d directory) data(tag int64) []byte {
	e := d.entries[tag]
	return d.bytes(e.at, e.width*e.count)
}

const exifHeader = "Exif\x00\x00"

// readEXIF takes the first that a file has. Only JPEG calls for the header, but other formats' writers add it too.
func (meta *Metadata) readEXIF(data []byte) {
	if meta.Orientation == 0 {
		meta.readTags(firstDirectory(fileOf(bytes.TrimPrefix(data, []byte(exifHeader)))))
	}
}

func (meta *Metadata) readTags(d directory) {
	meta.Orientation = 1
	if stated := d.value(orientationTag, 0); stated >= 1 && stated <= 8 {
		meta.Orientation = int(stated)
	}
	// A camera that is set to Adobe RGB embeds no profile, and only names DCF's option file.
	interoperability := d.directoryAt(d.directoryAt(d.value(exifTag, 0)).value(interoperabilityTag, 0))
	meta.adobeRGB = bytes.HasPrefix(interoperability.data(ruleTag), []byte("R03"))
}

func (meta *Metadata) readTIFF(f file) {
	const associatedAlpha, rawVersionTag = 1, 50706
	d := firstDirectory(f)
	meta.readTags(d)
	meta.profile = d.data(profileTag)
	_, meta.ExtraSamples = d.entries[extraSamplesTag]
	meta.Tiled = d.entries[tilesTag].count > 0 && d.entries[rawVersionTag].count == 0
	meta.Premultiplied = d.value(extraSamplesTag, 0) == associatedAlpha
	meta.Truncated = len(d.entries) == 0 || !d.hasLastBlock(stripsTag, stripSizesTag) || !d.hasLastBlock(tilesTag, tileSizesTag)
	meta.CMYK = d.value(photometricTag, 0) == cmykSamples
	if meta.CMYK {
		meta.cmyk = d.cmykCoding(meta.ExtraSamples)
	}
}

func (d directory) cmykCoding(alpha bool) cmykCoding {
	const long, none, differences, separatePlanes = 4, 1, 2, 2
	values := map[int64]int64{photometricTag: rgbSamples}
	if alpha && d.value(samplesTag, 0) == cmykaSamples && d.value(bitsTag, 0) == 8 && d.value(planarTag, 0) != separatePlanes {
		values = map[int64]int64{
			photometricTag: greySamples, widthTag: cmykaSamples * d.value(widthTag, 0), samplesTag: 1, bitsTag: 8, predictorTag: none,
		}
	}
	coding := cmykCoding{patches: map[int64][]byte{}, differenced: d.value(predictorTag, 0) == differences}
	for tag, value := range values {
		if e, listed := d.entries[tag]; listed {
			fields := struct {
				Kind         uint16
				Count, Value uint32
			}{long, 1, uint32(value)}
			coding.patches[e.listed+2], _ = binary.Append(nil, d.order, fields) // which have fixed sizes
		}
	}
	return coding
}

// hasLastBlock reports whether the last of some strips or tiles is in the file.
func (d directory) hasLastBlock(placesTag, sizesTag int64) bool {
	places, listed := d.entries[placesTag]
	last := places.count - 1
	return !listed || (d.has(places.at, places.width*places.count) && d.has(d.value(placesTag, last), d.value(sizesTag, last)))
}
