package hevc

import (
	"slices"

	"caskfilm/media/nal"
)

// joiner keeps every parameter set in the record and none in the stream, as hvc1 demands.
type joiner struct {
	streams     []parser
	record      []byte
	hdrUnits    [][]byte
	dolbyVision bool
}

func (c Codec) Join(streams []nal.Stream, signal nal.Signal) (nal.Joiner, error) {
	const sequenceIDs, pictureIDs = 16, 64
	j := &joiner{hdrUnits: signal.HDRUnits(header(seiUnit)...), dolbyVision: signal.DolbyVision}
	common := requirements{constraints: 1<<48 - 1}
	var all []*nal.ParameterSets[*sequence]
	for _, stream := range streams {
		sets, err := nal.ParseSets(c, stream.Config, readSequence)
		if err != nil {
			return nil, err
		}
		j.streams = append(j.streams, parser{sets})
		all = append(all, sets)
		for _, s := range sets.Sequences {
			common = common.merge(s.requirements)
		}
	}
	if err := nal.Renumber(all, sequenceIDs, pictureIDs); err != nil {
		return nil, err
	}
	var sequences, pictures [][]byte
	for _, sets := range all {
		for _, s := range sets.Sequences {
			sequences = append(sequences, s.unit(common, signal))
		}
		for _, set := range sets.PictureSets() {
			pictures = append(pictures, set.Unit())
		}
	}
	j.record = buildRecord(common, all[0].Format(), [][]byte{buildVPS(common)}, sequences, pictures)
	return j, nil
}

func (j *joiner) Record() []byte { return j.record }

func (j *joiner) Add(stream int, units [][]byte, startsPiece bool) (joined nal.Joined, err error) {
	from := j.streams[stream]
	var dolbyVision [][]byte
	for _, unit := range units {
		switch (Codec{}).Kind(unit) {
		case nal.SPS, nal.PPS:
			if err := from.Check(unit); err != nil {
				return joined, err
			}
		case nal.DolbyVision:
			dolbyVision = append(dolbyVision, unit)
		case nal.Slice:
			_, id, set, err := from.openSlice(unit)
			if err != nil {
				return joined, err
			}
			irap := isIRAP(typeOf(unit))
			if irap && startsPiece {
				unit = asSplicePoint(unit)
			}
			if irap && joined.Units == nil {
				joined = nal.Joined{Units: slices.Clone(j.hdrUnits), Sync: true, SyncType: typeOf(unit)}
			}
			joined.Units = append(joined.Units, nal.Replace(unit, id, set.NewID))
		}
	}
	switch {
	case joined.Units == nil:
		return joined, nal.ErrNoPicture
	case startsPiece && !joined.Sync:
		return joined, nal.ErrNoRandomAccess
	case j.dolbyVision && dolbyVision == nil:
		return joined, nal.ErrNoDolbyVision
	case j.dolbyVision:
		joined.Units = append(joined.Units, dolbyVision...)
	}
	return joined, nil
}

// asSplicePoint makes a slice of an IRAP picture one that starts a new sequence, with no leading pictures.
// An open GOP's CRA picture becomes a broken link (BLA), which the standard has for splicing:
// it is coded alike, but counts pictures afresh.
func asSplicePoint(slice []byte) []byte {
	const noOutputOfPriorPictures = 0x40
	slice = slices.Clone(slice)
	if isIDR(typeOf(slice)) {
		slice[0] = idrNoLeading << 1
	} else {
		slice[0] = blaNoLeading << 1
	}
	slice[2] &^= noOutputOfPriorPictures
	return slice
}
