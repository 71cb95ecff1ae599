package chart

// Range is what an axis must hold.
type Range struct {
	Low, High float64
	// Whole is set if all the values are whole numbers.
	Whole bool
}

// SharedRange returns the range of all the tables that a chart goes through, so that its axis holds still while its marks grow.
// It is nil if one table would be lost on that axis, as the first of a long race would. The axis then follows the data.
func SharedRange(tables []*Data, kind Kind, stacked bool) *Range {
	const leastShare = 1.0 / 25
	if len(tables) < 2 || kind.IsRound() {
		return nil
	}
	shared, smallest := rangeOf(tables[0], kind, stacked), maxValue
	for _, table := range tables {
		own := rangeOf(table, kind, stacked)
		shared = Range{Low: min(shared.Low, own.Low), High: max(shared.High, own.High), Whole: shared.Whole && own.Whole}
		if own.Reach() > 0 { // a table of zeros is only where the marks start from
			smallest = min(smallest, own.Reach())
		}
	}
	if smallest < leastShare*shared.Reach() {
		return nil
	}
	return &shared
}

// Reach is how far it goes from zero.
func (r Range) Reach() float64 { return max(-r.Low, r.High) }

// rangeOf is what a table's marks cover.
func rangeOf(d *Data, kind Kind, stacked bool) Range {
	r := Range{Whole: d.Decimals() == 0}
	if !stacked || kind == Line {
		r.Low, r.High = d.Bounds()
		return r
	}
	for point := range d.Points() {
		var below, above float64
		for _, series := range d.Series {
			if value := series.Values[point].orZero(); value < 0 && kind == Bar {
				below += value
			} else {
				above += value
			}
			r.Low, r.High = min(r.Low, below, above), max(r.High, above)
		}
	}
	return r
}

// extent is the range that the axis holds while a table shows.
func (c *canvas) extent(d *Data) Range {
	if c.Shared != nil {
		return *c.Shared
	}
	return rangeOf(d, c.Kind, c.Stacked)
}
