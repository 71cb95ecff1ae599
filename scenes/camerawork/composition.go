package camerawork

import (
	"math"

	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
)

// composition is where some points must lie in a frame, and the direction that they are seen from.
type composition struct {
	points         []vec
	aspect, lens   float64
	yaw, elevation float64
	// The points reach from top to bottom, unless they would then be wider than maxWidth. Their middle is at centreX.
	top, bottom, centreX, maxWidth float64
	// minDistance is from the camera to its target.
	minDistance float64
}

// solve moves a camera in and out and from side to side until the points are in their places.
func (c composition) solve() scenes.Camera {
	box := mesh.BoundsOf(c.points...)
	camera := scenes.Camera{Target: box.Centre(), Lens: c.lens}
	away := scenes.Direction(c.yaw, c.elevation)
	nearest := max(c.minDistance, 2*scenes.NearPlane)
	for _, point := range c.points {
		nearest = max(nearest, point.Sub(camera.Target).Dot(away)+2*scenes.NearPlane)
	}
	yaw, distance := c.yaw, nearest+box.Size().Len()*c.aspect/camera.FrustumWidth()
	for range 40 {
		camera.Position = camera.Target.Add(away.Mul(distance))
		places := make([]raster.Point, len(c.points))
		for i, point := range c.points {
			places[i], _ = camera.Project(point, c.aspect)
		}
		seen := raster.BoundingBox(places...)
		spare := c.bottom - c.top - seen.Size().Y // where width decides, heads stay high in the frame
		off := raster.Point{X: seen.Centre().X - c.centreX, Y: seen.Min.Y - c.top - 0.4*spare}.Times(0.7 * distance * camera.FrustumWidth())
		right, up, _ := camera.Axes()
		camera.Target = camera.Target.Add(right.Mul(off.X)).Sub(up.Mul(off.Y / c.aspect))
		// Aiming off the points takes the camera aside too, so it turns until it is at its yaw from them again.
		if way := scenes.Horizontal(camera.Position.Sub(box.Centre())); way.Len() > distance/2 {
			yaw += math.Remainder(c.yaw-scenes.Yaw(way), 360) / 2
			away = scenes.Direction(yaw, c.elevation)
		}
		distance = max(distance*math.Sqrt(max(seen.Size().Y/(c.bottom-c.top), seen.Size().X/c.maxWidth)), nearest)
	}
	camera.Position = camera.Target.Add(away.Mul(distance))
	return camera
}
