// Acousticmodel reduces CMU Sphinx's English model to the small one that media/phonetic embeds.
//
//	sudo apt-get install pocketsphinx-en-us
//	go run ./scripts/acousticmodel /usr/share/pocketsphinx/model/en-us/en-us media/phonetic/model/phones.bin
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
)

const (
	phones, statesPerPhone, senones = 42, 3, 5126
	streams, dimensions             = 3, 13
	densities, kept                 = 128, 4
)

// codebooks is the layout of the files of means and variances. All of a phone's states share its densities.
type codebooks [phones][streams][densities][dimensions]float32

// mixtureWeights is the layout of the file sendump. A weight w is stored as -log(w) to the base 1.0001, over 1024.
type mixtureWeights [streams][densities][senones]uint8

type gaussian struct {
	Weight         float32
	Mean, Variance [dimensions]float32
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: acousticmodel FOLDER OUTPUT")
	}
	const checksumSize, minVariance = 4, 1e-4
	means, variances, weights := new(codebooks), new(codebooks), new(mixtureWeights)
	if err := readTail(filepath.Join(args[0], "means"), means, checksumSize); err != nil {
		return err
	}
	if err := readTail(filepath.Join(args[0], "variances"), variances, checksumSize); err != nil {
		return err
	}
	if err := readTail(filepath.Join(args[0], "sendump"), weights, 0); err != nil {
		return err
	}
	var model []gaussian
	for state := range phones * statesPerPhone { // the first senones are those of phones in any context
		for stream := range streams {
			mixture := make([]gaussian, densities)
			for i := range mixture {
				mixture[i] = gaussian{
					Weight:   float32(math.Pow(1.0001, -1024*float64(weights[stream][i][state]))),
					Mean:     means[state/statesPerPhone][stream][i],
					Variance: variances[state/statesPerPhone][stream][i],
				}
				for d, variance := range mixture[i].Variance {
					mixture[i].Variance[d] = max(variance, minVariance)
				}
			}
			model = append(model, reduce(mixture)...)
		}
	}
	data, err := binary.Append(nil, binary.LittleEndian, model)
	if err != nil {
		return err
	}
	return os.WriteFile(args[1], data, 0o644)
}

// readTail reads the table that lies between a file's header and its trailer.
func readTail(path string, table any, trailerSize int) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	start := len(data) - trailerSize - binary.Size(table)
	if start < 0 {
		return fmt.Errorf("%s is too short to be of this model", path)
	}
	return binary.Read(bytes.NewReader(data[start:]), binary.LittleEndian, table)
}

// reduce clusters a mixture's Gaussians by k-means, starting from the heaviest.
func reduce(mixture []gaussian) []gaussian {
	const rounds = 12
	slices.SortStableFunc(mixture, func(a, b gaussian) int { return int(1e6 * (b.Weight - a.Weight)) })
	centres := slices.Clone(mixture[:kept])
	for range rounds {
		var clusters [kept][]gaussian
		for _, g := range mixture {
			var distances [kept]float32
			for i, centre := range centres {
				for d := range dimensions {
					gap := g.Mean[d] - centre.Mean[d]
					distances[i] += gap * gap / centre.Variance[d]
				}
			}
			nearest := slices.Index(distances[:], slices.Min(distances[:]))
			clusters[nearest] = append(clusters[nearest], g)
		}
		for i, cluster := range clusters {
			if len(cluster) > 0 {
				centres[i] = merge(cluster)
			}
		}
	}
	return centres
}

// merge returns the one Gaussian that has the weight, mean and variance of several.
func merge(cluster []gaussian) (merged gaussian) {
	for _, g := range cluster {
		merged.Weight += g.Weight
	}
	for d := range dimensions {
		for _, g := range cluster {
			merged.Mean[d] += g.Weight / merged.Weight * g.Mean[d]
		}
		for _, g := range cluster {
			gap := g.Mean[d] - merged.Mean[d]
			merged.Variance[d] += g.Weight / merged.Weight * (g.Variance[d] + gap*gap)
		}
	}
	return merged
}
