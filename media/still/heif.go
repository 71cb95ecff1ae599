package still

import (
	"iter"
	"slices"
)

// boxes lists the boxes of ISO 14496-12 in a file. One that is cut off has no name.
func boxes(f file) iter.Seq2[string, file] {
	return func(yield func(string, file) bool) {
		const toTheEnd, large = 0, 1
		for at, n := int64(0), 0; f.has(at, 8) && n < maxParts; n++ {
			size, header := f.bigEndian(at, 4), int64(8)
			switch size {
			case toTheEnd:
				size = f.Size() - at
			case large:
				size, header = f.bigEndian(at+8, 4)<<32|f.bigEndian(at+12, 4), 16
			}
			if size < header || !f.has(at, size) {
				yield("", fileOf(nil))
				return
			}
			if !yield(f.text(at+4, 4), f.part(at+header, size-header)) {
				return
			}
			at += size
		}
	}
}

// box returns the contents of the first of a kind, which are empty if there is none.
func box(f file, kind string) file {
	for found, contents := range boxes(f) {
		if found == kind {
			return contents
		}
	}
	return fileOf(nil)
}

// versionAndFlags begin most boxes that hold fields.
const versionAndFlags = 4

// readHEIF reads the colour of the primary picture. Its turn, mirroring and crop are left to libheif, and its EXIF must not turn it again.
func (meta *Metadata) readHEIF(f file) {
	whole := false
	for kind := range boxes(f) {
		whole = whole || kind == "mdat" // after which a phone may put anything
		meta.Truncated = kind == "" && !whole
	}
	metaBox := box(f, "meta").from(versionAndFlags)
	primary, properties := box(metaBox, "pitm"), box(metaBox, "iprp")
	own := propertiesOf(primary.bigEndian(versionAndFlags, min(primary.Size()-versionAndFlags, 4)), box(properties, "ipma"))
	var colours, others []file
	number := int64(0)
	for kind, contents := range boxes(box(properties, "ipco")) {
		number++
		if kind == "colr" && slices.Contains(own, number) {
			colours = append(colours, contents)
		} else if kind == "colr" && others == nil {
			others = []file{contents}
		}
	}
	if colours == nil { // a grid may leave its colour to its tiles
		colours = others
	}
	for _, colour := range colours {
		if kind := colour.text(0, 4); kind == "nclx" {
			meta.cicp = &cicp{primaries: int(colour.bigEndian(4, 2)), transfer: int(colour.bigEndian(6, 2))}
		} else if kind == "prof" || kind == "rICC" {
			meta.profile = colour.bytes(4, colour.Size()-4)
		}
	}
	if meta.profile != nil { // beside a profile, the codes only give the matrix
		meta.cicp = nil
	}
}

// propertiesOf reads the numbers of an item's properties from an ipma box.
func propertiesOf(item int64, ipma file) (numbers []int64) {
	itemWidth, width := 2+2*min(ipma.bigEndian(0, 1), 1), 1+ipma.bigEndian(3, 1)&1
	for at, n := int64(versionAndFlags+4), 0; at < ipma.Size() && n < maxParts; n++ {
		found, count := ipma.bigEndian(at, itemWidth), ipma.bigEndian(at+itemWidth, 1)
		at += itemWidth + 1
		if found == item {
			for i := range count {
				numbers = append(numbers, ipma.bigEndian(at+i*width, width)&(1<<(8*width-1)-1)) // the top bit marks it essential
			}
			break
		}
		at += count * width
	}
	return numbers
}
