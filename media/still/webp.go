package still

func (meta *Metadata) readWebP(f file) {
	const header, chunkHeader = 12, 8
	meta.Truncated = !f.has(chunkHeader, f.littleEndian(4, 4)-1) // some writers leave out the last byte of padding
	for at, n := int64(header), 0; f.has(at, chunkHeader) && n < maxParts; n++ {
		length := f.littleEndian(at+4, 4)
		switch kind := f.text(at, 4); {
		case kind == "ICCP" && meta.profile == nil:
			meta.profile = f.bytes(at+chunkHeader, length)
		case kind == "EXIF":
			meta.readEXIF(f.bytes(at+chunkHeader, length))
		}
		at += chunkHeader + length + length%2
	}
}
