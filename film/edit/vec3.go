package edit

import (
	"encoding/json"
	"fmt"
	"math"

	"caskfilm/scenes"
)

// Vec3 is x, y and z on the wire.
type Vec3 scenes.Vec

// UnmarshalJSON refuses a list of another length, which would otherwise be cut or padded.
func (v *Vec3) UnmarshalJSON(text []byte) error {
	var numbers []float64
	if err := json.Unmarshal(text, &numbers); err != nil || len(numbers) != len(v) {
		return fmt.Errorf("%.60s must be three numbers, [x, y, z]", text)
	}
	*v = Vec3(numbers)
	return nil
}

// Or returns an optional point, or fallback where it was left out.
func (v *Vec3) Or(fallback scenes.Vec) scenes.Vec {
	if v == nil {
		return fallback
	}
	return scenes.Vec(*v)
}

// RoundToHundredths shortens a measure for an answer.
func RoundToHundredths(value float64) float64 { return math.Round(value*100)/100 + 0 } // adding 0 turns -0 into 0
