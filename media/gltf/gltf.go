// Package gltf reads 3D models in glTF 2.0, as JSON or as GLB: their meshes, node transforms, base colours and textures.
package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mesh"
)

// Limits on a model.
const (
	// MaxTriangles and MaxParts count a mesh each time that it is used.
	MaxTriangles = 1_000_000
	MaxParts     = 20_000
	// MaxTextureSide is for each texture, and MaxTexturePixels for all of them.
	MaxTextureSide   = 8192
	MaxTexturePixels = 256 << 20
	// MaxBytes is for all of its files.
	MaxBytes = 512 << 20
	// maxJSONValues keeps JSON from taking far more memory than its size.
	maxJSONValues = 4_000_000
	// maxSparseValues is for all sparse accessors together: four attributes at every corner of every triangle.
	maxSparseValues = 4 * 3 * MaxTriangles
)

// Model is what a file shows, in its own metres.
type Model struct {
	Parts     []mesh.Part
	Bounds    mesh.Box
	Triangles int
	// Pixels counts those of its textures, as they are kept.
	Pixels int
	// Files are the others that it needs, as paths within its folder.
	Files []string
	// Notes say what it has that is not shown.
	Notes []fault.Note
}

const glbMagic = "glTF"

// IsModel reports whether a file is a model, from its name and how it starts.
func IsModel(path string, head []byte) bool {
	ending := strings.ToLower(filepath.Ext(path))
	return bytes.HasPrefix(head, []byte(glbMagic)) || ending == ".gltf" || ending == ".glb"
}

// Read reads the model at a path. It opens no file outside the model's folder.
func Read(path string) (*Model, error) {
	data, err := textfile.Bytes(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return decode(data, folder)
}

// reader holds a model while it is read. What is used twice is read once.
type reader struct {
	document
	Model
	folder *os.Root
	// binChunk is a GLB's own buffer.
	binChunk []byte
	// These count down from the limits.
	bytesLeft, pixelsLeft, sparseLeft int64

	files    map[string][]byte
	buffers  map[integer][]byte
	textures map[textureKey]*mesh.Texture
	meshes   map[integer][]mesh.Part
	// sparseChecked has the sparse accessors that have been checked.
	sparseChecked map[integer]bool
}

func decode(data []byte, folder *os.Root) (*Model, error) {
	r := &reader{
		folder:        folder,
		bytesLeft:     MaxBytes - int64(len(data)),
		pixelsLeft:    MaxTexturePixels,
		sparseLeft:    maxSparseValues,
		files:         map[string][]byte{},
		buffers:       map[integer][]byte{},
		textures:      map[textureKey]*mesh.Texture{},
		meshes:        map[integer][]mesh.Part{},
		sparseChecked: map[integer]bool{},
	}
	var err error
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		data, r.binChunk, err = splitGLB(data)
		if err != nil {
			return nil, err
		}
	}
	if err := r.parse(data); err != nil {
		return nil, err
	}
	if err := r.addNodes(); err != nil {
		return nil, err
	}
	if len(r.Animations) > 0 {
		r.Notes = append(r.Notes, fault.Note{Text: "its animation is not played", Hint: fault.Hint{Remedy: fault.AnimateWholeModel}})
	}
	model := r.Model // a copy, which lets go of the buffers
	return &model, nil
}

// splitGLB returns a GLB's JSON, and its buffer if it has one.
func splitGLB(file []byte) (text, buffer []byte, err error) {
	const header, chunkHeader = 12, 8
	if len(file) < header {
		return nil, nil, errMalformed("it is cut short, within its header")
	}
	version, length := binary.LittleEndian.Uint32(file[4:]), int64(binary.LittleEndian.Uint32(file[8:]))
	if version != 2 {
		return nil, nil, errVersion(fmt.Sprint(version))
	}
	if length > int64(len(file)) {
		return nil, nil, errMalformed("it is cut short: it has %d bytes of %d", len(file), length)
	}
	for rest := file[header:max(length, header)]; len(rest) >= chunkHeader; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if size > int64(len(rest)) {
			return nil, nil, errMalformed("one of its chunks runs past its end")
		}
		if kind == "JSON" && text == nil {
			text = bytes.TrimRight(rest[:size], "\x00") // some writers pad with these rather than spaces
		} else if kind == "BIN\x00" && buffer == nil {
			buffer = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errMalformed("it has no JSON chunk")
	}
	return text, buffer, nil
}

// supportedExtensions are the extensions that a model may require. Its own lights are never used.
var supportedExtensions = []string{
	"EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform",
}

func (r *reader) parse(data []byte) error {
	text, err := textfile.Read(bytes.NewReader(data))
	if err != nil {
		return errMalformed("it is neither a GLB file nor JSON in UTF-8")
	}
	if strings.Count(text, ",")+strings.Count(text, "{") > maxJSONValues {
		return errLimit("it has over %d values in its JSON, which is the limit", maxJSONValues)
	}
	err = json.Unmarshal([]byte(text), &r.document)
	// The version comes first, since a file of another is sure to have other faults.
	version := cmp.Or(r.Asset.MinVersion, r.Asset.Version)
	if version != "" && version != "2.0" && (r.Asset.MinVersion != "" || !strings.HasPrefix(version, "2.")) {
		return errVersion(version)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errMalformed("its %s cannot be %.40s", cmp.Or(wrong.Field, "JSON"), wrong.Value)
	}
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errMalformed("it is not JSON: line %d: %v", strings.Count(text[:wrong.Offset], "\n")+1, err)
	}
	if err != nil || r.Asset.Version == "" {
		return errMalformed("it is not glTF, which has an asset.version")
	}
	lacking := slices.DeleteFunc(r.ExtensionsRequired, func(name string) bool { return slices.Contains(supportedExtensions, name) })
	if len(lacking) > 0 {
		return errMalformed("it requires the extension %s, which is not supported; export it again without that",
			fault.List(lacking, 5, func(name string) string { return fmt.Sprintf("%.60q", name) }))
	}
	return nil
}

func (r *reader) note(text string) {
	note := fault.Note{Text: text}
	if !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

func errMalformed(format string, args ...any) error {
	return fault.New(fault.BadMedia, format, args...)
}

func errLimit(format string, args ...any) error { return fault.New(fault.OutOfRange, format, args...) }

func errVersion(version string) error {
	return errMalformed("it is glTF version %.10q, and only 2.0 can be read; export it again as that", version)
}
