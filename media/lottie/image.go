package lottie

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Image returns the file of an image: from its data URL, the archive, or the animation's own folder. It looks nowhere else.
func (f *File) Image(asset Asset) ([]byte, error) {
	address := asset.Folder + asset.Path
	switch {
	case strings.HasPrefix(asset.Path, "data:"):
		return fromDataURL(asset.Path)
	case strings.Contains(address, "://") || strings.HasPrefix(address, "//"):
		return nil, fmt.Errorf("%.200q is on the network, which a file may not reach", address)
	case f.archive != nil:
		name := path.Base(asset.Path)
		return f.member("i/"+name, "images/"+name)
	}
	return f.ImageFile(asset.fileName())
}

// ImageFile reads a file in the animation's folder or below it.
func (f *File) ImageFile(name string) ([]byte, error) {
	absent := fmt.Errorf("%.200q is not a file within the animation's folder", name)
	root, err := os.OpenRoot(f.folder)
	if err != nil {
		return nil, absent
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, absent
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	return f.unpack(name, file)
}

// fileName is relative to the animation's folder, which is taken to be a web page's root.
func (a Asset) fileName() string { return strings.TrimPrefix(path.Join(a.Folder, a.Path), "/") }

// ImageNames lists the files beside the animation that it names as its images. They are relative to its folder, with slashes.
func (f *File) ImageNames() (names []string) {
	for _, asset := range f.Assets {
		if name := asset.fileName(); f.archive == nil && asset.Path != "" && !strings.Contains(name, ":") && filepath.IsLocal(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func fromDataURL(address string) ([]byte, error) {
	_, encoded, found := strings.Cut(address, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if !found || err != nil {
		return nil, errors.New("its data URL is not base64")
	}
	return data, nil
}
