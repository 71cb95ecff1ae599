package render

import (
	"image"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/process"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

// bandRows is how many rows of a grid are drawn at a time.
const bandRows = 32

// geometry is objects projected onto a grid of samples, with their triangles binned by band. Its memory is reused.
type geometry struct {
	grid     image.Point
	objects  []projectedObject
	vertices []clipVertex
	// Triangles are indexed from 1 through all the objects. These give a binned triangle's object and patch.
	objectOf, patchOf []int32
	// bins has the triangles that touch each band, as each lane of the work found them.
	bins [][][]int32
}

// projectedObject is an object that has passed frustum culling.
type projectedObject struct {
	*Object
	// Mesh is the object's own, or a lower level of detail.
	Mesh   *mesh.Mesh
	toGrid mgl64.Mat4
	// normalMatrix takes its normals to world space.
	normalMatrix               [3]vec
	firstVertex, firstTriangle int
	// handedness is 1, or -1 for a mirror image.
	handedness float64
}

func (g *geometry) bands() int { return (g.grid.Y + bandRows - 1) / bandRows }

// project culls, transforms and bins objects. The projection's frame is from 0 to 1 each way.
// lodTolerance is the error, in columns and rows, that a lower level of detail may have.
func (g *geometry) project(objects []Object, projection mgl64.Mat4, grid image.Point, lodTolerance vec) {
	g.grid, g.objects = grid, g.objects[:0]
	toGrid := mgl64.Scale3D(float64(grid.X), float64(grid.Y), 1).Mul4(projection)
	vertices, triangles := 0, 1
	for i := range objects {
		p := projectedObject{
			Object:        &objects[i],
			Mesh:          objects[i].Mesh,
			toGrid:        toGrid.Mul4(objects[i].Transform),
			firstVertex:   vertices,
			firstTriangle: triangles,
		}
		bounds := boundsCorners(p.Object, &p.toGrid)
		if g.outsideFrustum(&bounds) {
			continue
		}
		for width := screenExtent(&bounds, lodTolerance); p.Mesh.LowerLOD != nil && width*p.Mesh.LODError < 1; {
			p.Mesh = p.Mesh.LowerLOD
		}
		x := vecOf(p.Transform.Col(0).Vec3())
		y := vecOf(p.Transform.Col(1).Vec3())
		z := vecOf(p.Transform.Col(2).Vec3())
		p.handedness = math.Copysign(1, x.cross(y).dot(z))
		p.normalMatrix = [3]vec{y.cross(z).scale(p.handedness), z.cross(x).scale(p.handedness), x.cross(y).scale(p.handedness)}
		g.objects = append(g.objects, p)
		vertices += len(p.Mesh.Vertices)
		triangles += len(p.Mesh.Triangles)
	}
	g.vertices = resize(g.vertices, vertices)
	g.objectOf = resize(g.objectOf, triangles)
	g.patchOf = resize(g.patchOf, triangles)
	g.patchOf[skyIndex] = skyIndex

	const trianglesPerLane = 20_000
	lanes := min(1+triangles/trianglesPerLane, process.Cores())
	g.bins = resize(g.bins, lanes)
	parallelFor(lanes, lanes, func(_, lane int) { g.transformVertices(vertices*lane/lanes, vertices*(lane+1)/lanes) })
	parallelFor(lanes, lanes, func(_, lane int) { g.binTriangles(lane, 1+(triangles-1)*lane/lanes, 1+(triangles-1)*(lane+1)/lanes) })
}

// outsideFrustum reports whether bounds are wholly beyond one side of the grid, or behind the camera.
func (g *geometry) outsideFrustum(bounds *[8]clipVertex) bool {
	beyond := ^0
	for _, c := range bounds {
		beyond &= g.outcode(c)
	}
	return beyond != 0
}

// screenExtent is the greatest width or depth that bounds have on the grid, in units of step.
func screenExtent(bounds *[8]clipVertex, step vec) (most float64) {
	for _, edge := range [...][2]int{{0, 1}, {0, 4}, {7, 6}, {7, 3}} {
		a, b := &bounds[edge[0]], &bounds[edge[1]]
		if a.w < scenes.NearPlane || b.w < scenes.NearPlane {
			return math.Inf(1)
		}
		way := vec{x: (a.x/a.w - b.x/b.w) / step.x, y: (a.y/a.w - b.y/b.w) / step.y}
		most = fastMax(most, way.dot(way))
	}
	return math.Sqrt(most)
}

// boundsCorners returns the corners of an object's bounding box, transformed by a matrix.
func boundsCorners(object *Object, through *mgl64.Mat4) (corners [8]clipVertex) {
	ends := [2]vec{vecOf(object.Mesh.Bounds.Min), vecOf(object.Mesh.Bounds.Max)}
	for i := range corners {
		corners[i] = transformPoint(through, vec{ends[i&1].x, ends[i>>1&1].y, ends[i>>2].z})
	}
	return corners
}

// outcode has a bit for each clipping plane that a vertex is beyond.
func (g *geometry) outcode(c clipVertex) (limits int) {
	for i, beyond := range [...]bool{c.w < scenes.NearPlane, c.x < 0, c.y < 0, c.x > c.w*float64(g.grid.X), c.y > c.w*float64(g.grid.Y)} {
		if beyond {
			limits |= 1 << i
		}
	}
	return limits
}

// transformVertices takes a range of the vertices to clip space.
func (g *geometry) transformVertices(from, to int) {
	for i := range g.objects {
		p := &g.objects[i]
		for n := max(from, p.firstVertex); n < min(to, p.firstVertex+len(p.Mesh.Vertices)); n++ {
			point := &p.Mesh.Vertices[n-p.firstVertex]
			g.vertices[n] = transformPoint(&p.toGrid, vec{point[0], point[1], point[2]})
		}
	}
}

// binTriangles sorts a range of the triangles into bands. It culls back faces, and triangles that touch no row.
func (g *geometry) binTriangles(lane, from, to int) {
	bins := resize(g.bins[lane], g.bands())
	for band := range bins {
		bins[band] = bins[band][:0]
	}
	g.bins[lane] = bins
	owner := sort.Search(len(g.objects), func(i int) bool { return g.objects[i].firstTriangle > from }) - 1
	for n := from; n < to; n++ {
		for owner+1 < len(g.objects) && g.objects[owner+1].firstTriangle <= n {
			owner++
		}
		p := &g.objects[owner]
		triangle, vertices := &p.Mesh.Triangles[n-p.firstTriangle], g.vertices[p.firstVertex:]
		a := &vertices[triangle.Indices[0]]
		b := &vertices[triangle.Indices[1]]
		c := &vertices[triangle.Indices[2]]
		if facing := p.facing(a, b, c); !(facing > 0 || facing < 0 && p.TwoSided) {
			continue
		}
		var clipped polygon
		clipped.clipNear(a, b, c)
		top, bottom := clipped.rowRange(g.grid)
		g.objectOf[n], g.patchOf[n] = int32(owner), int32(p.firstTriangle)+triangle.Patch
		for band := top / bandRows; top < bottom && band <= (bottom-1)/bandRows; band++ {
			bins[band] = append(bins[band], int32(n))
		}
	}
}

// facing is over 0 if a triangle's front is towards the camera. The grid's Y runs down, so its corners then run clockwise there.
func (p *projectedObject) facing(a, b, c *clipVertex) float64 {
	return -p.handedness * a.xyw().dot(b.xyw().cross(c.xyw()))
}
