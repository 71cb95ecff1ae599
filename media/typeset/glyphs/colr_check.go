package glyphs

import (
	"encoding/binary"
	"errors"
)

// Limits on a whole table, in which a gradient's stops count as paints.
const maxTablePaints, maxTableDepth = 2_000_000, 1000

// CheckCOLR refuses a table that would take too long to parse. Paints may share their children, and the library
// parses each again wherever it is used, so that 500 bytes can stand for more paints than there is memory for.
func CheckCOLR(table []byte) error {
	const secondVersion, baseGlyphListAt, layerListAt = 1, 14, 18
	c := paintCounter{table: table}
	if c.number(0, 2) != secondVersion {
		return nil
	}
	c.countList(c.number(baseGlyphListAt, 4), 6)
	c.countList(c.number(layerListAt, 4), 4)
	if c.paints > maxTablePaints {
		return errors.New("its colour glyphs have over two million paints, or nest over 1,000 deep")
	}
	return nil
}

type paintCounter struct {
	table  []byte
	paints int
}

// number reads some bytes. Past the table's end it is 0, which is no offset and no format.
func (c *paintCounter) number(at, size int) int {
	if at < 0 || at+size > len(c.table) {
		return 0
	}
	var padded [4]byte
	copy(padded[4-size:], c.table[at:])
	return int(binary.BigEndian.Uint32(padded[:]))
}

// countList takes a list of records that each end with a paint's offset.
func (c *paintCounter) countList(at, recordSize int) {
	if at == 0 {
		return
	}
	for i := range min(c.number(at, 4), len(c.table)/recordSize) {
		c.count(at, c.number(at+(i+1)*recordSize, 4), 0)
	}
}

func (c *paintCounter) count(parent, offset, depth int) {
	const firstGradient, lastGradient, glyph, firstTransform, lastTransform, composite = 4, 9, 10, 12, 31, 32
	if depth > maxTableDepth {
		c.paints += maxTablePaints
	}
	if offset == 0 || c.paints > maxTablePaints {
		return
	}
	c.paints++
	at := parent + offset
	switch format, child := c.number(at, 1), c.number(at+1, 3); {
	case format >= firstGradient && format <= lastGradient && child != 0:
		c.paints += c.number(at+child+1, 2)
	case format == glyph, format >= firstTransform && format <= lastTransform:
		c.count(at, child, depth+1)
	case format == composite:
		c.count(at, child, depth+1)
		c.count(at, c.number(at+5, 3), depth+1)
	}
}
