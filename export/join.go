package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"caskfilm/export/splice"
	"caskfilm/internal/cache"
	"caskfilm/library/decode"
	"caskfilm/media/demux"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// badCopyError means that some sources' frames turned out not to be fit for copying.
type badCopyError struct {
	sources []decode.SourceID
	cause   error
}

func (u *badCopyError) Error() string { return u.cause.Error() }

// joiner makes one H.264 or H.265 stream of a film's pieces.
type joiner struct {
	*exportRun
	nal.Joiner
	entry   mp4.SampleEntry
	streams []nal.Stream
	// streamOf gives each piece's place among the streams.
	streamOf []int
}

// newJoiner gathers the streams, those of the sources first. It drops Dolby Vision unless it is told to try to keep it.
func (x *exportRun) newJoiner(tryDolbyVision bool) (*joiner, error) {
	j, codec := &joiner{exportRun: x}, x.plan.Preset.Codec()
	entryType, recordType, _ := codec.Names()
	for _, name := range x.plan.copiedFrom {
		j.streamIndex(x.plan.splices[name].Stream)
	}
	for i, piece := range x.plan.Pieces {
		if piece.Copied() {
			j.streamOf = append(j.streamOf, j.streamIndex(x.plan.splices[piece.source()].Stream))
			continue
		}
		encoded, stream := x.segments[x.keys[i]], nal.Stream{}
		units, err := codec.ReadRecord(encoded.Entry.Child(recordType))
		if err != nil {
			return nil, pieceError(piece, err)
		}
		stream.Add(codec, units)
		for _, frame := range encoded.Frames {
			stream.Reorder = max(stream.Reorder, -frame.Late)
		}
		j.streamOf = append(j.streamOf, j.streamIndex(stream))
	}

	signal, extra := x.plan.signal(), x.plan.hdrBoxes()
	if box, ok := x.plan.dolbyVision(); ok && tryDolbyVision {
		signal.DolbyVision, extra = true, append(extra, box)
	}
	var err error
	j.Joiner, err = codec.Join(j.streams, signal)
	if sources := x.plan.copiedFrom; err != nil && len(sources) > 0 {
		return nil, &badCopyError{sources: sources[len(sources)-1:], cause: err}
	}
	if err != nil {
		return nil, err
	}
	boxes := []mp4.Box{
		{Type: recordType, Contents: j.Record()},
		mp4.ColourBox(signal.Primaries, signal.Transfer, signal.Matrix, signal.FullRange),
	}
	j.entry = mp4.VideoEntry(entryType, x.plan.storedSize(), append(boxes, extra...)...)
	return j, nil
}

// streamIndex returns a stream's place among the streams, which it shares with any other that has the same parameter sets.
func (j *joiner) streamIndex(stream nal.Stream) int {
	i := slices.IndexFunc(j.streams, func(other nal.Stream) bool { return other.Equal(stream.Config) })
	if i < 0 {
		j.streams = append(j.streams, stream)
		return len(j.streams) - 1
	}
	j.streams[i].Reorder = max(j.streams[i].Reorder, stream.Reorder)
	return i
}

func pieceError(piece Piece, cause error) error {
	if piece.Copied() && !errors.Is(cause, nal.ErrNoDolbyVision) {
		return &badCopyError{sources: []decode.SourceID{piece.source()}, cause: cause}
	}
	return fmt.Errorf("the frames at %s are unsound: %w", piece.Start, cause)
}

// pictureWriter takes a film's next picture, and how many places later it is shown.
type pictureWriter func(picture nal.Joined, late int) error

// writePiece passes on the pictures of the plan's piece with a number.
func (j *joiner) writePiece(ctx context.Context, number int, write pictureWriter) error {
	piece := j.plan.Pieces[number]
	frames, reader, done, err := j.openPiece(piece, j.keys[number])
	if err != nil {
		return err
	}
	defer done()
	for i, frame := range frames {
		units, err := reader.CheckedUnits(j.plan.Preset.Codec(), frame.Offset, frame.Size)
		if err != nil {
			return pieceError(piece, err)
		}
		picture, err := j.Add(j.streamOf[number], units, i == 0)
		if err != nil {
			return pieceError(piece, err)
		}
		if err := write(picture, frame.Shown-frames[0].Shown-i); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		j.progress.advance(muxCost)
	}
	return nil
}

// openPiece returns a piece's frames, whether they lie in a source or in the cache.
func (x *exportRun) openPiece(piece Piece, key cache.Key) (frames []splice.Frame, reader *demux.Reader, done func() error, err error) {
	if piece.Copied() {
		source := x.plan.Sources[piece.source()]
		file, err := os.Open(source.DecodePath)
		return piece.Copy, &demux.Reader{File: file, Container: demux.Container(source.Media.Demuxer)}, file.Close, err
	}
	entry, offset, err := x.openSegment(key)
	for i, frame := range x.segments[key].Frames {
		frames = append(frames, splice.Frame{Offset: offset, Size: frame.Size, Shown: i + frame.Late})
		offset += int64(frame.Size)
	}
	return frames, &demux.Reader{File: entry, Container: demux.MP4}, entry.Close, err
}
