package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sort"
	"strings"

	"caskfilm/media/mesh"
)

// component is a way to store a number.
type component struct {
	bytes integer
	// full is what stands for 1 where numbers are normalised.
	full float64
	read func([]byte) float64
}

// components are by their codes.
var components = map[integer]component{
	5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

var widths = map[string]integer{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// array is elements in a buffer. With no data, they are all zero.
type array struct {
	component
	data   []byte
	stride integer
}

func (a array) number(element, part int) float64 {
	if a.data == nil {
		return 0
	}
	return a.read(a.data[integer(element)*a.stride+integer(part)*a.bytes:])
}

// elements reads an accessor in place, so that one which many meshes share costs each only what it uses.
type elements struct {
	count, width int
	normalised   bool
	dense        array
	// A sparse accessor replaces some elements: those at rising indices, with values.
	replaced        int
	indices, values array
}

func (e *elements) number(element, part int) float64 {
	from := e.dense
	if i, found := sort.Find(e.replaced, func(i int) int { return element - int(e.indices.number(i, 0)) }); found {
		from, element = e.values, i
	}
	if e.normalised {
		return max(from.number(element, part)/from.full, -1)
	}
	return from.number(element, part)
}

// vec returns up to the first three numbers of an element.
func (e *elements) vec(element int) (v mesh.Vec) {
	for part := range min(e.width, len(v)) {
		v[part] = e.number(element, part)
	}
	return v
}

// elements opens an accessor that must have one of some types.
func (r *reader) elements(index integer, types ...string) (*elements, error) {
	a, err := item(r.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	} else if !slices.Contains(types, a.Type) {
		return nil, broken("accessor %d is a %.20q where a %s is needed", index, a.Type, strings.Join(types, " or "))
	}
	width := widths[a.Type]
	e := &elements{count: int(a.Count), width: int(width), normalised: a.Normalized}
	e.dense, err = r.array(a.BufferView, a.ByteOffset, a.ComponentType, width, a.Count)
	if sparse := a.Sparse; sparse != nil && err == nil {
		var errIndices, errValues error
		e.indices, errIndices = r.array(&sparse.Indices.BufferView, sparse.Indices.ByteOffset, sparse.Indices.ComponentType, 1, sparse.Count)
		e.values, errValues = r.array(&sparse.Values.BufferView, sparse.Values.ByteOffset, a.ComponentType, width, sparse.Count)
		if e.replaced, err = int(sparse.Count), cmp.Or(errIndices, errValues); err == nil && !r.ordered[index] {
			r.ordered[index], err = true, r.checkSparse(e)
		}
	}
	return e, inside("accessor", index, err)
}

func (r *reader) checkSparse(e *elements) error {
	if r.sparseLeft -= int64(e.replaced); r.sparseLeft < 0 {
		return tooMuch("with it there are over %d sparse values, which is the limit", mostSparse)
	}
	for i, last := 0, -1.0; i < e.replaced; i++ {
		next := e.indices.number(i, 0)
		if !(next > last && next < float64(e.count)) {
			return broken("its sparse indices do not rise, or pass its %d elements", e.count)
		}
		last = next
	}
	return nil
}

func (r *reader) array(view *integer, offset, code, width, count integer) (a array, err error) {
	if a.component = components[code]; a.read == nil {
		return a, broken("%d is not a component type", code)
	} else if view == nil {
		return a, nil
	} else if a.data, a.stride, err = r.view(*view); err != nil {
		return a, err
	}
	a.stride = cmp.Or(a.stride, width*a.bytes)
	if offset+a.stride*max(count-1, 0)+width*a.bytes > integer(len(a.data)) {
		return a, broken("its %d elements run past the end of buffer view %d", count, *view)
	}
	a.data = a.data[offset:]
	return a, nil
}
