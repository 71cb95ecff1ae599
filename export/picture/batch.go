package picture

import (
	"cmp"
	"slices"

	"caskfilm/internal/process"
)

// Batch is the recipes that one ffmpeg process renders, since starting one costs as much as ten frames.
type Batch struct {
	Recipes []Recipe
	// Places are those of the recipes among all that were divided.
	Places []int
	load
}

// cost takes compositing a frame to be as much work as encoding it.
func (o Options) cost(r Recipe) int {
	if o.composited(r) {
		return 2 * r.Frames
	}
	return r.Frames
}

// load is what some work asks of a process.
type load struct {
	// cost is time, counted in encoded frames.
	cost int
	// memory is counted in pixels of open inputs.
	memory int
}

func (l *load) add(other load) {
	l.cost += other.cost
	l.memory += other.memory
}

const (
	// Opening an input costs about as much as encoding openCost frames, and decoding one a decodeShare of encoding it.
	openCost, decodeShare = 3, 5
	// A batch holds no more open than maxMemory, and an input counts as at least minMemory, which bounds the command's length too.
	maxMemory, minMemory = 8 * 1920 * 1080, 1280 * 720
	// maxCost bounds the work that a cancelled export loses.
	maxCost = 1800
	// minPaintedCost is the least that repays another encoder's start and memory. A painter and one encoder can fill the cores.
	minPaintedCost = 600
)

// openingLoad returns what it takes to get to a recipe's first frame.
func (o Options) openingLoad(recipe Recipe) load {
	total := load{}
	for _, footage := range recipe.Picture.AllFootage() {
		source := o.Sources[footage.Source]
		_, wasted, _ := source.SeekPointAt(footage.Clock.At)
		total.cost += openCost + wasted/decodeShare
		total.memory += source.Media.Picture.Width * source.Media.Picture.Height
	}
	total.memory = max(total.memory, minMemory, recipe.Format.Width*recipe.Format.Height)
	if o.composited(recipe) {
		total.memory = 0 // the compositor closes each file before it opens the next
	}
	return total
}

// Batches shares recipes out into batches of like cost, costliest first, in a number that keeps every worker busy to the end.
// A batch is either all composited or all left to ffmpeg.
func (o Options) Batches(all []Recipe) []Batch {
	var places []int
	var recipes []Recipe
	for _, composited := range []bool{true, false} {
		for i, recipe := range all {
			if o.composited(recipe) == composited {
				places, recipes = append(places, i), append(recipes, recipe)
			}
		}
	}
	opens, continues := make([]load, len(recipes)), make([]bool, len(recipes))
	var total load
	for i, recipe := range recipes {
		opens[i] = o.openingLoad(recipe)
		continues[i] = i > 0 && recipes[i-1].ContinuesInto(recipe)
		total.cost += o.cost(recipe)
		if !continues[i] {
			total.add(opens[i])
		}
	}
	rounds := 1 + max(total.cost/maxCost, total.memory/maxMemory)/process.Workers()
	count := rounds * process.Workers()
	if !slices.ContainsFunc(recipes, func(r Recipe) bool { return r.Picture.Painted == nil }) {
		count = min(count, max(total.cost/minPaintedCost, 1))
	}
	share := total.cost / count

	var batches []Batch
	for i, recipe := range recipes {
		full := i == 0 || o.composited(recipe) != o.composited(recipes[i-1])
		if !full {
			last := batches[len(batches)-1]
			full = last.cost+o.cost(recipe)/2 > share
			if continues[i] {
				full = full && opens[i].cost < last.cost // else a file with one long GOP would be decoded from its start again and again
			} else {
				full = full || last.memory+opens[i].memory > maxMemory
			}
		}
		if full {
			batches = append(batches, Batch{})
		}
		b := &batches[len(batches)-1]
		if full || !continues[i] {
			b.add(opens[i])
		}
		b.Recipes, b.Places = append(b.Recipes, recipe), append(b.Places, places[i])
		b.cost += o.cost(recipe)
	}
	slices.SortStableFunc(batches, func(a, b Batch) int { return cmp.Compare(b.cost, a.cost) })
	return batches
}

// ThreadsPerBatch shares the cores among the batches that run at once.
func ThreadsPerBatch(batches int) int {
	busy := max(min(batches, process.Workers()), 1)
	return (process.Cores() + busy - 1) / busy
}
