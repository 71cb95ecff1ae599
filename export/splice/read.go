package splice

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"caskfilm/export/preset"
	"caskfilm/library/decode"
	"caskfilm/media/demux"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// codecs are those that can be spliced, by ffmpeg's names for them.
var codecs = decode.NALCodecs

// probeFrames is how many of a file's first frames are read for their parameter sets and their order.
const probeFrames = 32

// sourceReader finds what can be copied from one file.
type sourceReader struct {
	*Source
	source *decode.Source
	codec  nal.Codec
	file   *os.File
	frames demux.Reader
	parser nal.Parser
}

func readSource(ctx context.Context, source *decode.Source) (*Source, error) {
	container := demux.Container(source.Media.Demuxer)
	r := sourceReader{Source: &Source{}, source: source, codec: codecs[source.Media.Picture.Codec]}
	if r.codec == nil || !slices.Contains(demux.Containers, container) {
		return nil, errors.New("it is not H.264 or HEVC in an MP4, QuickTime, Matroska or MPEG-TS file")
	}
	var err error
	if r.file, err = os.Open(source.DecodePath); err != nil {
		return nil, err
	}
	defer r.file.Close()
	r.frames = demux.Reader{File: r.file, Container: container}

	packets, record, err := r.readIndex(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.numberFrames(packets); err != nil {
		return nil, err
	}
	if err := r.readConfig(record); err != nil {
		return nil, err
	}
	if err := r.findEntries(packets); err != nil {
		return nil, err
	}
	return r.Source, nil
}

// readIndex returns the stored frames, and the decoder configuration record if the container has one.
func (r *sourceReader) readIndex(ctx context.Context) (packets []decode.Packet, record []byte, err error) {
	stream, packets := r.source.Media.Picture.Stream, r.source.Index.Packets
	switch r.frames.Container {
	case demux.TransportStream:
		return packets, nil, nil
	case demux.Matroska:
		record, err = ffmpeg.Extradata(ctx, r.source.Input(), stream)
		return packets, record, err
	}
	tracks, err := mp4.ReadAny(r.file)
	if err != nil || stream >= len(tracks) || tracks[stream].Entries != 1 {
		return nil, nil, errors.New("its pictures are described in several ways, or in none")
	}
	track := tracks[stream]
	_, recordType, _ := r.codec.Names()
	r.Entry, record = track.Entry, track.Entry.Child(recordType)
	if track.Fragmented {
		return packets, record, nil
	}
	if track.ID != r.source.Index.Track {
		return nil, nil, errors.New("it has an edit list of several parts")
	}
	samples, err := track.Samples()
	return packetsOf(samples), record, err
}

// packetsOf keeps the track's own unit of time, since only the order matters.
func packetsOf(samples []mp4.Sample) []decode.Packet {
	packets := make([]decode.Packet, len(samples))
	for i, s := range samples {
		packets[i] = decode.Packet{Offset: s.Offset, Size: int(s.Size), Time: mediatime.Ticks(s.PTS), Key: s.Sync, Hidden: s.Hidden}
	}
	return packets
}

// displayRanks returns the place at which each packet is shown.
func displayRanks(packets []decode.Packet) []int {
	byTime, ranks := make([]int, len(packets)), make([]int, len(packets))
	for i := range byTime {
		byTime[i] = i
	}
	slices.SortStableFunc(byTime, func(a, b int) int { return cmp.Compare(packets[a].Time, packets[b].Time) })
	for rank, stored := range byTime {
		ranks[stored] = rank
	}
	return ranks
}

// DisplayOrder returns the place at which each sample is shown.
func DisplayOrder(samples []mp4.Sample) []int { return displayRanks(packetsOf(samples)) }

// numberFrames matches the stored frames to those of the index.
func (r *sourceReader) numberFrames(packets []decode.Packet) error {
	ranks, bytes := displayRanks(packets), 0
	first, last, shown := len(packets), -1, 0
	for i, packet := range packets {
		bytes += packet.Size
		r.Reorder = max(r.Reorder, i-ranks[i])
		if !packet.Hidden {
			first, last, shown = min(first, ranks[i]), max(last, ranks[i]), shown+1
		}
	}
	const maxReorder = 15
	if shown != len(r.source.Index.Times) || shown != last-first+1 || r.Reorder > maxReorder {
		return errors.New("its frames do not each have a time of their own")
	}
	for i, packet := range packets {
		r.Frames = append(r.Frames, Frame{Offset: packet.Offset, Size: packet.Size, Shown: ranks[i] - first})
	}
	p := r.source.Media.Picture
	r.Bits = 8 * float64(bytes) / float64(len(packets)*p.Width*p.Height)
	return nil
}

func (r *sourceReader) readConfig(record []byte) (err error) {
	if record != nil {
		units, err := r.codec.ReadRecord(record)
		if err != nil {
			return err
		}
		r.Add(r.codec, units)
	}
	opening := r.Frames[:min(len(r.Frames), probeFrames)]
	for _, frame := range opening {
		units, err := r.frames.LeadingUnits(r.codec, frame.Offset, frame.Size)
		if err != nil {
			return err
		}
		r.Add(r.codec, units)
	}
	if r.parser, err = r.codec.Parse(r.Config); err != nil {
		return err
	}
	r.Shape = r.parser.Format()
	p := r.source.Media.Picture
	if _, ok := r.Shape.Padding(preset.Paddings[r.codec]...); !ok || r.Shape.Shown.X != p.Width || r.Shape.Shown.Y != p.Height {
		return errors.New("it is cropped in a way that the encoder cannot match")
	}
	if r.Reorder > 0 {
		return nil
	}
	// A raw stream that was wrapped without its times claims to be shown as it is stored.
	var previous nal.Picture
	r.Adaptable = true
	for _, frame := range opening {
		picture, err := r.parsePicture(frame)
		if err != nil {
			return err
		}
		if previous.Cycle > 0 && picture.ShownBefore(previous) {
			return errors.New("its timestamps do not give the order of its frames")
		}
		previous = picture
		r.Adaptable = r.Adaptable && picture.Adaptable
	}
	return nil
}

func (r *sourceReader) parsePicture(frame Frame) (nal.Picture, error) {
	units, err := r.frames.LeadingUnits(r.codec, frame.Offset, frame.Size)
	if err != nil {
		return nal.Picture{}, err
	}
	return r.parser.Picture(units[len(units)-1])
}

// findEntries goes by what the frames are, since a container's key frame may be one that later frames refer across.
func (r *sourceReader) findEntries(packets []decode.Packet) error {
	for i, frame := range r.Frames {
		if !packets[i].Key {
			continue
		}
		picture, err := r.parsePicture(frame)
		if err != nil {
			return err
		}
		next := r.Frames[i:min(i+probeFrames, len(r.Frames))]
		led := slices.ContainsFunc(next, func(f Frame) bool { return f.Shown < frame.Shown })
		if picture.RandomAccess && (picture.Leading || !led) {
			r.Entries = append(r.Entries, i)
		}
	}
	return nil
}
