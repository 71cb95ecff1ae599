package vision

import "math"

// noiseVariance is that of a flat picture after compression, in levels squared. It keeps noise from counting as likeness.
const noiseVariance = 0.5

// correlation adds up weighted pairs of values, to tell how alike two pictures are whatever their brightness and contrast.
type correlation struct{ weight, a, b, aa, bb, ab float64 }

func (c *correlation) add(a, b, weight float32) {
	wa, wb := float64(weight*a), float64(weight*b)
	c.weight += float64(weight)
	c.a += wa
	c.b += wb
	c.aa += wa * float64(a)
	c.bb += wb * float64(b)
	c.ab += wa * float64(b)
}

// coefficient is 1 for the same picture, and near 0 for unrelated or flat ones.
func (c *correlation) coefficient() float64 {
	if c.weight == 0 {
		return 0
	}
	noise := noiseVariance * c.weight
	return (c.ab - c.a*c.b/c.weight) / math.Sqrt((c.aa-c.a*c.a/c.weight+noise)*(c.bb-c.b*c.b/c.weight+noise))
}
