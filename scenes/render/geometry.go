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

// geometry is some pieces projected onto a grid of samples, with their triangles sorted into its bands. Its memory is used again.
type geometry struct {
	grid    image.Point
	pieces  []placed
	corners []corner
	// Triangles are numbered from 1 through all the pieces. Those in a bin have their piece here, and their patch's number.
	owners, patches []int32
	// bins has the triangles that touch each band, as each lane of the work found them.
	bins [][][]int32
}

// placed is a piece in a geometry.
type placed struct {
	*Piece
	// Mesh is the piece's own, or a rougher one.
	Mesh   *mesh.Mesh
	toGrid mgl64.Mat4
	// toWorld turns its normals.
	toWorld                    [3]vec
	firstCorner, firstTriangle int
	// handed is 1, or -1 for a mirror image.
	handed float64
}

func (g *geometry) bands() int { return (g.grid.Y + bandRows - 1) / bandRows }

// project takes pieces through a projection whose frame is from 0 to 1 each way. Errors of so many columns and rows cannot be seen.
func (g *geometry) project(pieces []Piece, projection mgl64.Mat4, grid image.Point, unseen vec) {
	g.grid, g.pieces = grid, g.pieces[:0]
	toGrid := mgl64.Scale3D(float64(grid.X), float64(grid.Y), 1).Mul4(projection)
	corners, triangles := 0, 1
	for i := range pieces {
		p := placed{Piece: &pieces[i], Mesh: pieces[i].Mesh, toGrid: toGrid.Mul4(pieces[i].Place), firstCorner: corners, firstTriangle: triangles}
		bounds := cornersOf(p.Piece, &p.toGrid)
		if g.misses(&bounds) {
			continue
		}
		for width := across(&bounds, unseen); p.Mesh.Rough != nil && width*p.Mesh.Roughness < 1; {
			p.Mesh = p.Mesh.Rough
		}
		x, y, z := vecOf(p.Place.Col(0).Vec3()), vecOf(p.Place.Col(1).Vec3()), vecOf(p.Place.Col(2).Vec3())
		p.handed = math.Copysign(1, x.cross(y).dot(z))
		p.toWorld = [3]vec{y.cross(z).times(p.handed), z.cross(x).times(p.handed), x.cross(y).times(p.handed)}
		g.pieces, corners, triangles = append(g.pieces, p), corners+len(p.Mesh.Points), triangles+len(p.Mesh.Triangles)
	}
	g.corners, g.owners, g.patches = sized(g.corners, corners), sized(g.owners, triangles), sized(g.patches, triangles)
	g.patches[sky] = sky

	const worthALane = 20_000
	lanes := min(1+triangles/worthALane, process.Cores())
	g.bins = sized(g.bins, lanes)
	share(lanes, lanes, func(_, lane int) { g.transform(corners*lane/lanes, corners*(lane+1)/lanes) })
	share(lanes, lanes, func(_, lane int) { g.bin(lane, 1+(triangles-1)*lane/lanes, 1+(triangles-1)*(lane+1)/lanes) })
}

// misses reports whether a piece's bounds are wholly beyond one side of the grid, or behind its camera.
func (g *geometry) misses(bounds *[8]corner) bool {
	beyond := ^0
	for _, c := range bounds {
		beyond &= g.outside(c)
	}
	return beyond != 0
}

// across is the greatest width or depth that a piece's bounds have on the grid, in steps of a size.
func across(bounds *[8]corner, step vec) (most float64) {
	for _, edge := range [...][2]int{{0, 1}, {0, 4}, {7, 6}, {7, 3}} {
		a, b := &bounds[edge[0]], &bounds[edge[1]]
		if a.w < scenes.Near || b.w < scenes.Near {
			return math.Inf(1)
		}
		way := vec{x: (a.x/a.w - b.x/b.w) / step.x, y: (a.y/a.w - b.y/b.w) / step.y}
		most = greater(most, way.dot(way))
	}
	return math.Sqrt(most)
}

// cornersOf returns those of a piece's bounds, through a transformation of its own space.
func cornersOf(piece *Piece, through *mgl64.Mat4) (corners [8]corner) {
	ends := [2]vec{vecOf(piece.Mesh.Bounds.Min), vecOf(piece.Mesh.Bounds.Max)}
	for i := range corners {
		corners[i] = projected(through, vec{ends[i&1].x, ends[i>>1&1].y, ends[i>>2].z})
	}
	return corners
}

// outside has a bit for each limit of the view that a corner is beyond.
func (g *geometry) outside(c corner) (limits int) {
	for i, beyond := range [...]bool{c.w < scenes.Near, c.x < 0, c.y < 0, c.x > c.w*float64(g.grid.X), c.y > c.w*float64(g.grid.Y)} {
		if beyond {
			limits |= 1 << i
		}
	}
	return limits
}

// transform projects a range of the corners.
func (g *geometry) transform(from, to int) {
	for i := range g.pieces {
		p := &g.pieces[i]
		for n := max(from, p.firstCorner); n < min(to, p.firstCorner+len(p.Mesh.Points)); n++ {
			point := &p.Mesh.Points[n-p.firstCorner]
			g.corners[n] = projected(&p.toGrid, vec{point[0], point[1], point[2]})
		}
	}
}

// bin sorts a range of the triangles into bands, and leaves out those that face away or touch no row.
func (g *geometry) bin(lane, from, to int) {
	bins := sized(g.bins[lane], g.bands())
	for band := range bins {
		bins[band] = bins[band][:0]
	}
	g.bins[lane] = bins
	owner := sort.Search(len(g.pieces), func(i int) bool { return g.pieces[i].firstTriangle > from }) - 1
	for n := from; n < to; n++ {
		for owner+1 < len(g.pieces) && g.pieces[owner+1].firstTriangle <= n {
			owner++
		}
		p := &g.pieces[owner]
		triangle, corners := &p.Mesh.Triangles[n-p.firstTriangle], g.corners[p.firstCorner:]
		a, b, c := &corners[triangle.Corners[0]], &corners[triangle.Corners[1]], &corners[triangle.Corners[2]]
		if facing := p.facing(a, b, c); !(facing > 0 || facing < 0 && p.TwoSided) {
			continue
		}
		var shape outline
		shape.clip(a, b, c)
		top, bottom := shape.rows(g.grid)
		g.owners[n], g.patches[n] = int32(owner), int32(p.firstTriangle)+triangle.Patch
		for band := top / bandRows; top < bottom && band <= (bottom-1)/bandRows; band++ {
			bins[band] = append(bins[band], int32(n))
		}
	}
}

// facing is over 0 if a triangle's front is towards the camera. The grid's Y runs down, so its corners then run clockwise there.
func (p *placed) facing(a, b, c *corner) float64 {
	return -p.handed * a.xyw().dot(b.xyw().cross(c.xyw()))
}
