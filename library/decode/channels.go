package decode

import (
	"fmt"
	"strings"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// ChannelFilter returns the filter that leaves the channels which are heard: the chosen one, the sum of a recorder's tracks, or all.
func ChannelFilter(s library.Sound) ffmpeg.Filter {
	var heard []string
	for channel := 1; channel <= s.Channels; channel++ {
		if channel == s.Channel || (s.Channel == 0 && s.Discrete) {
			heard = append(heard, fmt.Sprint("c", channel-1))
		}
	}
	if heard == nil {
		return "anull"
	}
	return ffmpeg.F("pan=mono|c0=%v", strings.Join(heard, "+"))
}

// panBySpeaker keeps mono at its level, which ffmpeg's own upmix lowers by 3 dB. It names
// speakers rather than numbering channels, so it is still right if the layout changes along the way.
const panBySpeaker ffmpeg.Filter = "pan=stereo|FL=FL+FC+0.707*SL+0.707*BL|FR=FR+FC+0.707*SR+0.707*BR"

// toStereo works in floats, where ffmpeg's downmix keeps the front pair at full level and the centre 3 dB under it.
func (s *Source) toStereo(sound library.Sound, rate int64) []ffmpeg.Filter {
	filters := []ffmpeg.Filter{"aformat=sample_fmts=fltp", ChannelFilter(sound)}
	switch {
	case s.mayChangeLayout() && sound.Channels <= 2:
		filters = append(filters, panBySpeaker)
	case sound.Mono():
		filters = append(filters, "pan=stereo|c0=c0|c1=c0")
	}
	return append(filters, ffmpeg.F("aformat=sample_fmts=flt:channel_layouts=stereo:sample_rates=%v", rate))
}
