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
func (t *Vec3) UnmarshalJSON(text []byte) error {
	var numbers []float64
	if err := json.Unmarshal(text, &numbers); err != nil || len(numbers) != len(t) {
		return fmt.Errorf("%.60s must be three numbers, [x, y, z]", text)
	}
	*t = Vec3(numbers)
	return nil
}

// Or returns an optional point, or fallback where it was left out.
func (t *Vec3) Or(fallback scenes.Vec) scenes.Vec {
	if t == nil {
		return fallback
	}
	return scenes.Vec(*t)
}

func RoundToHundredths(value float64) float64 { return math.Round(value*100)/100 + 0 } // adding 0 turns -0 into 0
