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

// componentType is a way to store a number.
type componentType struct {
	size integer
	// maxValue is what stands for 1 where numbers are normalised.
	maxValue float64
	read     func([]byte) float64
}

// componentTypes are by their codes.
var componentTypes = map[integer]componentType{
	5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

var componentCounts = map[string]integer{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// stridedArray is elements in a buffer. With no data, they are all zero.
type stridedArray struct {
	componentType
	data   []byte
	stride integer
}

func (a stridedArray) number(element, part int) float64 {
	if a.data == nil {
		return 0
	}
	return a.read(a.data[integer(element)*a.stride+integer(part)*a.size:])
}

// accessorReader reads an accessor in place, so that one which many meshes share costs each only what it uses.
type accessorReader struct {
	count, width int
	normalised   bool
	dense        stridedArray
	// A sparse accessor replaces some elements: those at rising indices, with values.
	sparseCount     int
	indices, values stridedArray
}

func (e *accessorReader) number(element, part int) float64 {
	from := e.dense
	if i, found := sort.Find(e.sparseCount, func(i int) int { return element - int(e.indices.number(i, 0)) }); found {
		from, element = e.values, i
	}
	if e.normalised {
		return max(from.number(element, part)/from.maxValue, -1)
	}
	return from.number(element, part)
}

// vec returns up to the first three numbers of an element.
func (e *accessorReader) vec(element int) (v mesh.Vec) {
	for part := range min(e.width, len(v)) {
		v[part] = e.number(element, part)
	}
	return v
}

// openAccessor opens an accessor that must have one of some types.
func (r *reader) openAccessor(index integer, types ...string) (*accessorReader, error) {
	a, err := lookup(r.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, a.Type) {
		return nil, errMalformed("accessor %d is a %.20q where a %s is needed", index, a.Type, strings.Join(types, " or "))
	}
	width := componentCounts[a.Type]
	e := &accessorReader{count: int(a.Count), width: int(width), normalised: a.Normalized}
	e.dense, err = r.openArray(a.BufferView, a.ByteOffset, a.ComponentType, width, a.Count)
	if err == nil && a.Sparse != nil {
		err = r.openSparse(index, a, e)
	}
	return e, wrapAt("accessor", index, err)
}

// openSparse gives a reader the values that a sparse accessor replaces, and checks them the first time.
func (r *reader) openSparse(index integer, a accessor, e *accessorReader) (err error) {
	indices, values, count := a.Sparse.Indices, a.Sparse.Values, a.Sparse.Count
	e.indices, err = r.openArray(&indices.BufferView, indices.ByteOffset, indices.ComponentType, 1, count)
	if err != nil {
		return err
	}
	e.values, err = r.openArray(&values.BufferView, values.ByteOffset, a.ComponentType, integer(e.width), count)
	if err != nil {
		return err
	}
	e.sparseCount = int(count)
	if r.sparseChecked[index] {
		return nil
	}
	r.sparseChecked[index] = true
	return r.checkSparse(e)
}

func (r *reader) checkSparse(e *accessorReader) error {
	r.sparseLeft -= int64(e.sparseCount)
	if r.sparseLeft < 0 {
		return errLimit("with it there are over %d sparse values, which is the limit", maxSparseValues)
	}
	for i, last := 0, -1.0; i < e.sparseCount; i++ {
		next := e.indices.number(i, 0)
		if !(next > last && next < float64(e.count)) {
			return errMalformed("its sparse indices do not rise, or pass its %d elements", e.count)
		}
		last = next
	}
	return nil
}

func (r *reader) openArray(view *integer, offset, code, width, count integer) (a stridedArray, err error) {
	a.componentType = componentTypes[code]
	if a.read == nil {
		return a, errMalformed("%d is not a component type", code)
	}
	if view == nil {
		return a, nil
	}
	a.data, a.stride, err = r.bufferView(*view)
	if err != nil {
		return a, err
	}
	a.stride = cmp.Or(a.stride, width*a.size)
	if offset+a.stride*max(count-1, 0)+width*a.size > integer(len(a.data)) {
		return a, errMalformed("its %d elements run past the end of buffer view %d", count, *view)
	}
	a.data = a.data[offset:]
	return a, nil
}
