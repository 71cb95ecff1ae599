package fit

import "caskfilm/flow/model"

// WithoutIdleEnds drops the keys before anything changes, and after.
func WithoutIdleEnds(keys []model.Key) []model.Key {
	for len(keys) > 1 && keys[0].Value == keys[1].Value {
		keys = keys[1:]
	}
	for n := len(keys); n > 1 && keys[n-1].Value == keys[n-2].Value; n-- {
		keys = keys[:n-1]
	}
	keys[len(keys)-1].Easing = ""
	return keys
}
