// Blazeface remakes the face detector's network from npm's @mediapipe/face_detection:
//
//	npm pack @mediapipe/face_detection@0.4.1657300184 && tar xf mediapipe-face_detection-*.tgz
//	go run ./scripts/blazeface package/face_detection_full_range.tflite media/face/model/blazeface.gob
package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: blazeface MODEL.tflite OUTPUT")
	}
	file, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	network, err := convert(readOperators(file))
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(network); err != nil {
		return err
	}
	return os.WriteFile(args[1], encoded.Bytes(), 0o644)
}
