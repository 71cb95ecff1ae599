package scenes

import (
	"caskfilm/internal/fault"
	"caskfilm/media/anim"
)

func checkKeys[K anim.Keyframe](keys []K) error {
	for i, key := range keys {
		if err := CheckTime(anim.TimeOf(key)); err != nil {
			return err
		}
		if i > 0 && anim.TimeOf(key) <= anim.TimeOf(keys[i-1]) {
			return fault.Invalid("keys go in order of time")
		}
	}
	return checkCount(len(keys), MaxKeys, "keys")
}
