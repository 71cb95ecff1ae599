package still

// readBMP reads a BITMAPINFOHEADER, and the profile that a BITMAPV5HEADER can add.
func (meta *Metadata) readBMP(f file) {
	const fileHeader, pixelsAt, infoHeader, version5 = 14, 10, 40, 124
	const widthAt, heightAt, bitsAt, compressionAt, spaceAt, profileAt, profileSizeAt = 4, 8, 14, 16, 56, 112, 116
	const plain, bitFields = 0, 3
	info := f.from(fileHeader)
	version := info.littleEndian(0, 4)
	if compression := info.littleEndian(compressionAt, 4); version >= infoHeader && (compression == plain || compression == bitFields) {
		rows := int64(int32(info.littleEndian(heightAt, 4))) // negative for a picture that is stored from the top
		meta.Truncated = !f.has(f.littleEndian(pixelsAt, 4), info.littleEndian(widthAt, 4)*info.littleEndian(bitsAt, 2)/8*max(rows, -rows))
	}
	if version >= version5 && info.text(spaceAt, 4) == "DEBM" {
		meta.profile = info.bytes(info.littleEndian(profileAt, 4), info.littleEndian(profileSizeAt, 4))
	}
}
