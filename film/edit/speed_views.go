package edit

import (
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SpeedKey is a point on a clip's speed curve. Reads give both of its times.
type SpeedKey struct {
	Time   *Seconds              `json:"time,omitempty" doc:"Seconds from the clip's start, as it will play."`
	Source *Seconds              `json:"source,omitempty" doc:"Or the source second."`
	Speed  float64               `json:"speed" min:"0.1" max:"16"`
	Easing mediatime.SpeedEasing `json:"easing,omitempty" doc:"On the way to the next key. Default linear."`
}

// showSpeedKeys lists the keys that shape what a clip plays: those in it, and the nearest beyond each end.
func showSpeedKeys(clip timeline.Placed) (shown []SpeedKey) {
	curve := clip.PlayedCurve()
	for i, key := range curve {
		last := i == len(curve)-1
		if !last && curve[i+1].Time <= 0 || i > 0 && curve[i-1].Time >= clip.Length {
			continue
		}
		if last {
			key.Easing = ""
		}
		source := clip.SourceTime(clip.Start + key.Time)
		shown = append(shown, SpeedKey{Time: new(Seconds(key.Time)), Source: new(Seconds(source)), Speed: key.Speed, Easing: key.Easing})
	}
	return shown
}
