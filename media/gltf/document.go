package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// These are the parts of the format's JSON that are read, under its own names.
type (
	document struct {
		Asset              struct{ Version, MinVersion string }
		ExtensionsRequired []string
		Scene              integer
		Scenes             []struct{ Nodes []integer }
		Nodes              []node
		Meshes             []struct{ Primitives []primitive }
		Skins              []skin
		Animations         []struct{}
		Materials          []material
		Textures           []texture
		Samplers           []struct{ WrapS, WrapT integer }
		Images             []imageRef
		Accessors          []accessor
		BufferViews        []bufferView
		Buffers            []buffer
	}
	node struct {
		Children           []integer
		Mesh, Skin         *integer
		Matrix             *[16]float64
		Translation, Scale *[3]float64
		Rotation           *[4]float64
	}
	skin struct {
		Joints              []integer
		InverseBindMatrices *integer
	}
	primitive struct {
		Attributes              map[string]integer
		Indices, Material, Mode *integer
		Targets                 []struct{}
	}
	material struct {
		PBRMetallicRoughness struct {
			BaseColorFactor  *[4]float64
			BaseColorTexture *textureInfo
		}
		AlphaMode   string
		AlphaCutoff *float64
		DoubleSided bool
		Extensions  struct {
			Unlit  *struct{} `json:"KHR_materials_unlit"`
			Glossy struct {
				DiffuseFactor  *[4]float64
				DiffuseTexture *textureInfo
			} `json:"KHR_materials_pbrSpecularGlossiness"`
		}
	}
	textureInfo struct {
		Index, TexCoord integer
		Extensions      struct {
			Transform struct {
				Offset   [2]float64
				Rotation float64
				Scale    *[2]float64
				TexCoord *integer
			} `json:"KHR_texture_transform"`
		}
	}
	texture struct {
		Source, Sampler *integer
		Extensions      struct {
			WebP struct{ Source *integer } `json:"EXT_texture_webp"`
		}
	}
	imageRef struct {
		URI        string
		BufferView *integer
	}
	accessor struct {
		BufferView                       *integer
		ByteOffset, ComponentType, Count integer
		Normalized                       bool
		Type                             string
		Sparse                           *struct {
			Count           integer
			Indices, Values struct{ BufferView, ByteOffset, ComponentType integer }
		}
	}
	bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride integer }
	buffer     struct {
		URI        string
		ByteLength integer
	}
)

// integer is an index, a count or a code. The format lets it be written like 3.0. No product of two overflows.
type integer int64

func (n *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: string(text), Type: reflect.TypeFor[integer]()}
	}
	*n = integer(value)
	return nil
}

// lookup returns one of a list that the file refers to by its index.
func lookup[T any](list []T, kind string, index integer) (found T, err error) {
	if index >= integer(len(list)) {
		return found, errMalformed("there is no %s %d; it has %d", kind, index, len(list))
	}
	return list[index], nil
}

// wrapAt says where an error is, if there is one.
func wrapAt(kind string, index integer, err error) error {
	if err != nil {
		return fmt.Errorf("%s %d: %w", kind, index, err)
	}
	return nil
}
