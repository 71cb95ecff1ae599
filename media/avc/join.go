package avc

import (
	"errors"
	"slices"

	"caskfilm/media/nal"
)

type joiner struct {
	streams []parser
	record  []byte
	common  requirements
	// idrPrefix is what goes before each IDR picture of a sequence.
	idrPrefix map[*sequence][][]byte
	// lastIDR is the id of the picture just added, or -1 if it was not an IDR picture.
	lastIDR int
	// sinceIDR counts the pictures after the last one.
	sinceIDR int
}

func (c Codec) Join(streams []nal.Stream, signal nal.Signal) (nal.Joiner, error) {
	const sequenceIDs, pictureIDs = 31, 255 // the most that a record can list
	j := &joiner{idrPrefix: map[*sequence][][]byte{}, lastIDR: -1}
	common := requirements{profile: high}
	var all []*nal.ParameterSets[*sequence]
	var sequences []*sequence
	for _, stream := range streams {
		parsed, err := c.parse(stream.Config)
		if err != nil {
			return nil, err
		}
		j.streams = append(j.streams, parsed)
		all = append(all, parsed.ParameterSets)
		sequences = append(sequences, parsed.Sequences...)
		common.reorder = max(common.reorder, stream.Reorder)
		for _, s := range parsed.Sequences {
			common.profile, common.level = max(common.profile, s.profile), max(common.level, s.level)
			common.references = max(common.references, s.Format.References)
			common.dpbSize = max(common.dpbSize, s.dpbSize(stream.Reorder))
		}
	}
	if err := nal.Renumber(all, sequenceIDs, pictureIDs); err != nil {
		return nil, err
	}

	var sequenceUnits, pictureUnits [][]byte
	for _, s := range sequences {
		unit := s.unit(common, signal)
		sequenceUnits = append(sequenceUnits, unit)
		j.idrPrefix[s] = [][]byte{unit}
	}
	for _, sets := range all {
		for _, set := range sets.PictureSets() {
			pictureUnits = append(pictureUnits, set.Unit())
			j.idrPrefix[set.Sequence] = append(j.idrPrefix[set.Sequence], set.Unit())
		}
	}
	// VideoToolbox under FFmpeg is handed one pair, and Firefox keeps the last that it saw, so with more each is repeated in the stream.
	for s, sets := range j.idrPrefix {
		if len(sequenceUnits)+len(pictureUnits) == 2 {
			sets = nil
		}
		j.idrPrefix[s] = append(sets, signal.HDRUnits(seiUnit)...)
	}
	j.common = common
	j.record = buildRecord(common, all[0].Format(), sequenceUnits, pictureUnits)
	return j, nil
}

func (j *joiner) Record() []byte { return j.record }

func (j *joiner) Add(stream int, units [][]byte, startsPiece bool) (joined nal.Joined, err error) {
	from, idrID := j.streams[stream], -1
	j.sinceIDR++
	for _, unit := range units {
		switch (Codec{}).Kind(unit) {
		case nal.SPS, nal.PPS:
			if err := from.Check(unit); err != nil {
				return joined, err
			}
		case nal.Slice:
			s, err := from.slice(unit)
			if err != nil {
				return joined, err
			}
			if s.set.Sequence.adapted(j.common) && !s.Adaptable {
				return joined, errors.New("it manages its references in a way that cannot be joined to the other sources'")
			}
			if s.RandomAccess && joined.Units == nil {
				joined = nal.Joined{Units: slices.Clone(j.idrPrefix[s.set.Sequence]), Sync: true}
				j.sinceIDR = 0
				idrID = distinctIDRID(s.idrID.Value, j.lastIDR)
			}
			joined.Units = append(joined.Units, j.rewriteSlice(unit, s, idrID))
		}
	}
	j.lastIDR = idrID
	switch {
	case joined.Units == nil:
		return joined, nal.ErrNoPicture
	case startsPiece && !joined.Sync:
		return joined, nal.ErrNoRandomAccess
	}
	return joined, nil
}

// rewriteSlice changes the later fields first, so that the earlier ones stay where they were found.
func (j *joiner) rewriteSlice(unit []byte, s slice, idrID int) []byte {
	if s.set.Sequence.gainsOrder(j.common) {
		unit = nal.Insert(unit, s.orderAt, addedOrderBits, uint64(2*j.sinceIDR))
	}
	if s.RandomAccess && idrID >= 0 {
		unit = nal.Replace(unit, s.idrID, idrID)
	}
	return nal.Replace(unit, s.setID, s.set.NewID)
}

// distinctIDRID returns an id for an IDR picture. Two in a row must differ (7.4.3), or a decoder may take them for one picture.
// That happens after a one-frame piece, whose encoder knew nothing of the next.
func distinctIDRID(id, previous int) int {
	// Four more or fewer bits of value make the code a whole byte longer or shorter.
	switch code := id + 1; {
	case id != previous:
		return id
	case code < 1<<12:
		return code<<4 - 1
	default:
		return code>>4 - 1
	}
}
