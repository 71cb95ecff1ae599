// Package ducking lowers music while somebody speaks.
package ducking

import "caskfilm/media/dsp"

// Ducker does sidechain ducking: it lowers one stream while another sounds. Levels are in dB and times in milliseconds.
//
// It is a switch, not a compressor, so the depth is the same under a whisper as under a shout.
// It looks ahead, and so is down by the time that the first word starts.
type Ducker struct {
	Depth, Threshold float64
	Attack, Release  int64
}

// hold is the pause, in milliseconds, that is only a gap between words.
const hold = 350

// Filter lowers a stream under a trigger.
func (d Ducker) Filter(in, trigger dsp.Stream) dsp.Stream {
	const window = 10 // milliseconds; the level is measured over this long
	sidechain := dsp.NewBuffer(dsp.HighPass(100, dsp.ButterworthQ).Filter(trigger), window*dsp.ControlPeriod)
	threshold := dsp.Amplitude(d.Threshold)
	scanned, holdUntil, depth := int64(0), int64(-1), 0.0
	return dsp.ApplyGain(in, func(n int64) dsp.Sample {
		now := n / dsp.ControlPeriod
		for ; scanned <= now+d.Attack; scanned += window {
			var power float64
			for _, sample := range sidechain.Window(scanned*dsp.ControlPeriod, window*dsp.ControlPeriod) {
				power += float64(sample.Peak() * sample.Peak())
			}
			if power/(window*dsp.ControlPeriod) > threshold*threshold {
				holdUntil = scanned + window + hold
			}
			if now == 0 && holdUntil >= 0 {
				depth = max(depth, 1-float64(scanned)/float64(d.Attack))
			}
		}
		if now <= holdUntil {
			depth = min(depth+1/float64(d.Attack), 1)
		} else {
			depth = max(depth-1/float64(d.Release), 0)
		}
		gain := float32(dsp.Amplitude(-d.Depth * depth))
		return dsp.Sample{gain, gain}
	})
}
