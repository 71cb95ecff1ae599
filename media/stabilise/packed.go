package stabilise

import (
	"encoding/base64"
	"encoding/binary"
	"math"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// Packed is steps as text, at some 14 bytes a frame. It is base64 of six varints for each: how much later it comes than the last
// interval would have it, the two parts of its shift and of its turn in millionths, and 1 for a cut.
type Packed string

const (
	packedFields = 6
	millionth    = 1e-6
	// maxPacked bounds each part of a shift or a turn.
	maxPacked = 2 / millionth
)

// Pack rounds the running sums, so that rounding does not add up along a shot.
func Pack(steps []Step) Packed {
	var data []byte
	var last, interval mediatime.Ticks
	var owed [4]float64
	for _, step := range steps {
		data = binary.AppendVarint(data, int64(step.Time-last-interval))
		last, interval = step.Time, step.Time-last
		for i, part := range [...]float64{real(step.Shift), imag(step.Shift), real(step.Turn), imag(step.Turn)} {
			owed[i] += min(max(part/millionth, 1-maxPacked), maxPacked-1)
			whole := math.Round(owed[i])
			data, owed[i] = binary.AppendVarint(data, int64(whole)), owed[i]-whole
		}
		var cut int64
		if step.Cut {
			cut = 1
		}
		data = binary.AppendVarint(data, cut)
	}
	return Packed(base64.RawStdEncoding.EncodeToString(data))
}

var errDamaged = fault.Invalid("the measured shake is damaged; leave it out, and modifier_set on a stabilise measures it again")

// Unpack refuses times that do not ascend, and motion beyond twice the picture.
func (p Packed) Unpack() (steps []Step, err error) {
	data, err := base64.RawStdEncoding.DecodeString(string(p))
	if err != nil {
		return nil, errDamaged
	}
	var last, interval mediatime.Ticks
	for len(data) > 0 {
		var fields [packedFields]int64
		for i := range fields {
			var length int
			fields[i], length = binary.Varint(data)
			if length <= 0 || i > 0 && math.Abs(float64(fields[i])) > maxPacked {
				return nil, errDamaged
			}
			data = data[length:]
		}
		interval += mediatime.Ticks(fields[0])
		last += interval
		if len(steps) > 0 && last <= steps[len(steps)-1].Time || math.Abs(float64(last)) > float64(mediatime.Forever) {
			return nil, errDamaged
		}
		pair := func(i int) complex128 { return complex(float64(fields[i])*millionth, float64(fields[i+1])*millionth) }
		steps = append(steps, Step{Time: last, Shift: pair(1), Turn: pair(3), Cut: fields[5] != 0})
	}
	return steps, nil
}
