package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValues(random *rand.Rand, count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = random.Float32()*2 - 1
	}
	return values
}

// plainFilters keeps weights as a textbook has them.
type plainFilters struct {
	biases, weights []float32
	depth           int
}

func randomFilters(random *rand.Rand, channels, depth int) plainFilters {
	return plainFilters{biases: randomValues(random, channels), weights: randomValues(random, channels*depth), depth: depth}
}

func (p plainFilters) weight(channel, value int) float32 { return p.weights[channel*p.depth+value] }

func (p plainFilters) packed() Filters { return NewFilters(p.biases, p.depth, p.weight) }

func valueAt(t Tensor, x, y, channel int) float32 {
	if x < 0 || y < 0 || x >= t.Width || y >= t.Height || channel >= t.Channels {
		return 0
	}
	return t.Pixel(x, y)[channel]
}

func tensorOf(width, height, channels int, value func(x, y, channel int) float32) Tensor {
	t := Tensor{Width: width, Height: height, Channels: channels}
	for i := range width * height * channels {
		t.Values = append(t.Values, value(i/channels%width, i/channels/width, i%channels))
	}
	return t
}

// sample returns a network with each kind of layer, a picture for it, and its result as the definitions give it.
func sample(width, height int) (network *Network, picture, want Tensor) {
	random := rand.New(rand.NewPCG(1, uint64(width)))
	first, squares, second := randomFilters(random, 8, 27), randomFilters(random, 8, 9), randomFilters(random, 16, 8)
	third := randomFilters(random, 16, 16)
	network = &Network{Outputs: []int{5}, Layers: []Layer{
		{Input: 0, Convolution: &Convolution{Size: 3, Stride: 2, Filters: first.packed(), Rectify: true}},
		{Input: 1, Residual: 1, Convolution: &Convolution{Size: 3, Stride: 1, Depthwise: squares.packed(), Filters: second.packed()}},
		{Input: 2, MaxPool: true},
		{Input: 3, Convolution: &Convolution{Size: 1, Stride: 1, Filters: third.packed()}},
		{Input: 4, Residual: 2, Upsample: true},
	}}
	sum := func(p plainFilters, channel int, value func(i int) float32) float32 {
		total := p.biases[channel]
		for i := range p.depth {
			total += p.weight(channel, i) * value(i)
		}
		return total
	}
	picture = Tensor{Width: width, Height: height, Channels: 3, Values: randomValues(random, width*height*3)}
	a := tensorOf(width/2, height/2, 8, func(x, y, c int) float32 {
		return max(sum(first, c, func(i int) float32 { return valueAt(picture, 2*x+i/3%3, 2*y+i/9, i%3) }), 0)
	})
	filtered := tensorOf(a.Width, a.Height, 8, func(x, y, c int) float32 {
		return sum(squares, c, func(i int) float32 { return valueAt(a, x+i%3-1, y+i/3-1, c) })
	})
	b := tensorOf(a.Width, a.Height, 16, func(x, y, c int) float32 {
		return sum(second, c, func(i int) float32 { return valueAt(filtered, x, y, i) }) + valueAt(a, x, y, c)
	})
	small := tensorOf(b.Width/2, b.Height/2, 16, func(x, y, c int) float32 {
		return sum(third, c, func(i int) float32 {
			return max(valueAt(b, 2*x, 2*y, i), valueAt(b, 2*x+1, 2*y, i), valueAt(b, 2*x, 2*y+1, i), valueAt(b, 2*x+1, 2*y+1, i))
		})
	})
	share := func(to, from, count int) float32 {
		place := min(max((float64(to)+0.5)/2-0.5, 0), float64(count-1))
		return float32(max(1-math.Abs(place-float64(from)), 0))
	}
	want = tensorOf(b.Width, b.Height, 16, func(x, y, c int) float32 {
		total := valueAt(b, x, y, c)
		for i := range 9 {
			fromX, fromY := x/2+i%3-1, y/2+i/3-1
			total += share(x, fromX, small.Width) * share(y, fromY, small.Height) * valueAt(small, fromX, fromY, c)
		}
		return total
	})
	return network, picture, want
}

var sizes = [][2]int{{4, 4}, {12, 20}, {44, 36}}

func TestLayersDoAsTheyAreDefined(t *testing.T) {
	for _, size := range sizes {
		network, picture, want := sample(size[0], size[1])
		runner := NewRunner(network)
		runner.Run(tensorOf(48, 48, 3, func(int, int, int) float32 { return 9 })) // which leaves its memory dirty
		got := runner.Run(picture)[0]
		for i, value := range want.Values {
			if math.Abs(float64(got.Values[i]-value)) > 1e-3 {
				t.Fatalf("at %v, value %d is %v, not %v", size, i, got.Values[i], value)
			}
		}
	}
}

func TestSIMDGivesTheSameBytes(t *testing.T) {
	if !hasSIMD {
		t.Skip("this processor has no SIMD versions")
	}
	defer func() { hasSIMD = true }()
	for _, size := range sizes {
		network, picture, want := sample(size[0], size[1])
		run := func(simd bool) []float32 {
			hasSIMD = simd
			return NewRunner(network).Run(picture)[0].Values[:len(want.Values)]
		}
		if !slices.EqualFunc(run(true), run(false), func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
			t.Errorf("they differ at %v", size)
		}
	}
}
