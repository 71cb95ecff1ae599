package export

import (
	"cmp"
	"runtime"
	"slices"

	"caskfilm/internal/cache"
)

// task is a piece to encode and the key to store it under.
type task struct {
	recipe Recipe
	key    cache.Key
}

func (t task) painted() bool { return t.recipe.painted() }

func (t task) direct() bool { return !t.painted() }

// cost takes compositing a frame to be as much work as encoding it.
func (t task) cost() int {
	if t.painted() {
		return 2 * t.recipe.Frames
	}
	return t.recipe.Frames
}

// batch is the pieces that one ffmpeg process encodes, since starting one costs as much as ten frames.
type batch struct {
	tasks []task
	load
}

// load is what some work asks of a process.
type load struct {
	// cost is time, counted in encoded frames.
	cost int
	// memory is counted in pixels of open inputs.
	memory int
}

const (
	// Opening an input costs about as much as encoding openCost frames, and decoding one a decodeShare of encoding it.
	openCost, decodeShare = 3, 5
	// A batch holds no more open than maxMemory, and an input counts as at least leastMemory, which bounds the command's length too.
	maxMemory, leastMemory = 8 * 1920 * 1080, 1280 * 720
	// maxCost bounds the work that a cancelled export loses.
	maxCost = 1800
	// maxWorkers bounds memory on large machines, where each worker gets more threads instead.
	maxWorkers = 8
)

func workers() int { return min(runtime.NumCPU(), maxWorkers) }

// opening returns what it takes to get to a recipe's first frame.
func opening(recipe Recipe, catalog Catalog) load {
	total := load{}
	for _, footage := range recipe.Picture.node().footage() {
		source := catalog.Sources[footage.Source]
		_, wasted, _ := footage.entry(source)
		total.cost += openCost + wasted/decodeShare
		total.memory += source.Media.Picture.Width * source.Media.Picture.Height
	}
	if total.memory = max(total.memory, leastMemory, recipe.Format.Width*recipe.Format.Height); recipe.painted() {
		total.memory = 0 // the compositor closes each file before it opens the next
	}
	return total
}

// divide shares tasks out into batches of like cost, costliest first, in a number that keeps every worker busy to the end.
// A batch is either all painted or all left to ffmpeg.
func divide(tasks []task, catalog Catalog) []batch {
	tasks = slices.Concat(slices.DeleteFunc(slices.Clone(tasks), task.direct), slices.DeleteFunc(slices.Clone(tasks), task.painted))
	opens, runsOn := make([]load, len(tasks)), make([]bool, len(tasks))
	var total load
	for i, t := range tasks {
		opens[i], runsOn[i] = opening(t.recipe, catalog), i > 0 && tasks[i-1].recipe.runsOnInto(t.recipe)
		if total.cost += t.cost(); !runsOn[i] {
			total.cost, total.memory = total.cost+opens[i].cost, total.memory+opens[i].memory
		}
	}
	rounds := 1 + max(total.cost/maxCost, total.memory/maxMemory)/workers()
	share := total.cost / (rounds * workers())

	var batches []batch
	for i, t := range tasks {
		full := i == 0 || t.painted() != tasks[i-1].painted()
		if !full {
			last := batches[len(batches)-1]
			if full = last.cost+t.cost()/2 > share; runsOn[i] {
				full = full && opens[i].cost < last.cost // else a file with one long GOP would be decoded from its start again and again
			} else {
				full = full || last.memory+opens[i].memory > maxMemory
			}
		}
		if full {
			batches = append(batches, batch{})
		}
		b := &batches[len(batches)-1]
		if full || !runsOn[i] {
			b.cost, b.memory = b.cost+opens[i].cost, b.memory+opens[i].memory
		}
		b.tasks, b.cost = append(b.tasks, t), b.cost+t.cost()
	}
	slices.SortStableFunc(batches, func(a, b batch) int { return cmp.Compare(b.cost, a.cost) })
	return batches
}

// runs joins the recipes that follow on from one another, so that their footage is opened and decoded once.
func (b batch) runs() []Recipe {
	var runs []Recipe
	for _, t := range b.tasks {
		if last := len(runs) - 1; last >= 0 && runs[last].runsOnInto(t.recipe) {
			runs[last].extend(t.recipe)
		} else {
			runs = append(runs, t.recipe)
		}
	}
	return runs
}

// threadsEach shares the cores among the batches that run at once.
func threadsEach(batches int) int {
	busy := max(min(batches, workers()), 1)
	return (runtime.NumCPU() + busy - 1) / busy
}
