package mix

import (
	"os"

	"caskfilm/media/mp4"
)

// silentPacket is AAC with a pair of channels that have no bands, and so no sound.
var silentPacket = []byte{0x21, 0x10, 0x04, 0x60, 0x8c, 0x1c}

// writeSilentAAC writes the track that ffmpeg would make of silence, whose start alone costs as much as encoding ten frames.
func writeSilentAAC(path string, samples int64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	track := &mp4.OutputTrack{Timescale: SampleRate, Entry: mp4.AACEntry(), Priming: packetSamples}
	track.Capacity = int(samples/packetSamples) + 2
	writer := mp4.NewWriter(file, Samples.Time(samples), track)
	for at := -track.Priming; at < samples; at += packetSamples {
		sample := mp4.Sample{PTS: at + track.Priming, Duration: uint32(min(packetSamples, samples-at)), Sync: true}
		if err := writer.Write(track, sample, silentPacket); err != nil {
			return err
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return file.Close()
}
