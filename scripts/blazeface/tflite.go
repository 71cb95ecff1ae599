package main

import (
	"encoding/binary"
	"math"

	flatbuffers "github.com/google/flatbuffers/go"
)

// opcode is a BuiltinOperator of TensorFlow Lite's schema.fbs.
type opcode int8

const (
	add            opcode = 0
	concatenation  opcode = 2
	conv2D         opcode = 3
	depthwiseConv  opcode = 4
	dequantize     opcode = 6
	maxPool2D      opcode = 17
	relu           opcode = 19
	reshape        opcode = 22
	resizeBilinear opcode = 23
	pad            opcode = 34
)

// The numbers of the fields that are read, in the same schema.
const (
	modelCodes, modelSubgraphs, modelBuffers                      = 1, 2, 4
	subgraphTensors, subgraphOperators                            = 0, 3
	tensorShape, tensorBuffer                                     = 0, 2
	operatorIndex, operatorInputs, operatorOutputs, operatorTable = 0, 1, 2, 4
	codeBuiltin, bufferData, convolutionStride                    = 0, 0, 1
)

type tensor struct {
	shape []int
	// data is a constant's. Weights are 16-bit floats.
	data []byte
}

// weight returns one of a constant's values.
func (t *tensor) weight(i int) float32 {
	bits := binary.LittleEndian.Uint16(t.data[2*i:])
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	if exponent > 0 {
		fraction += 1024
	}
	value := float32(math.Ldexp(fraction, max(exponent, 1)-25))
	if bits>>15 == 1 {
		return -value
	}
	return value
}

type operator struct {
	code   opcode
	inputs []*tensor
	output *tensor
	// stride is a convolution's.
	stride int
}

// readOperators lists what a model's first graph does.
func readOperators(file []byte) (operators []operator) {
	model := table{flatbuffers.Table{Bytes: file, Pos: flatbuffers.GetUOffsetT(file)}}
	codes, graph, buffers := model.tables(modelCodes), model.tables(modelSubgraphs)[0], model.tables(modelBuffers)
	var tensors []*tensor
	for _, t := range graph.tables(subgraphTensors) {
		tensors = append(tensors, &tensor{shape: t.ints(tensorShape), data: buffers[t.number(tensorBuffer)].bytes(bufferData)})
	}
	for _, t := range graph.tables(subgraphOperators) {
		op := operator{
			code:   opcode(codes[t.number(operatorIndex)].GetInt8Slot(slot(codeBuiltin), 0)),
			output: tensors[t.ints(operatorOutputs)[0]],
		}
		for _, input := range t.ints(operatorInputs) {
			op.inputs = append(op.inputs, tensors[input])
		}
		if op.code == conv2D || op.code == depthwiseConv {
			op.stride = t.tableAt(t.Pos + t.offset(operatorTable)).number(convolutionStride)
		}
		operators = append(operators, op)
	}
	return operators
}

// table reads a FlatBuffers table's fields by their numbers.
type table struct{ flatbuffers.Table }

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (t table) offset(field int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(slot(field)))
}

func (t table) number(field int) int { return int(t.GetInt32Slot(slot(field), 0)) }

func (t table) tableAt(at flatbuffers.UOffsetT) table {
	return table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(at)}}
}

func (t table) bytes(field int) []byte {
	if t.offset(field) == 0 {
		return nil
	}
	return t.ByteVector(t.Pos + t.offset(field))
}

func (t table) tables(field int) []table { return vector(t, field, t.tableAt) }

func (t table) ints(field int) []int {
	return vector(t, field, func(at flatbuffers.UOffsetT) int { return int(t.GetInt32(at)) })
}

// vector reads a list whose elements take four bytes each.
func vector[T any](t table, field int, read func(flatbuffers.UOffsetT) T) (list []T) {
	offset := t.offset(field)
	if offset == 0 {
		return nil
	}
	for i := range t.VectorLen(offset) {
		list = append(list, read(t.Vector(offset)+flatbuffers.UOffsetT(4*i)))
	}
	return list
}
