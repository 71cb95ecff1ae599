package render

// toneMap brings a lit colour into the display's range, and then applies fog.
func (p *bandShader) toneMap(s *surface, c vec, fog float64) vec {
	if !s.Unlit {
		c = vec{shoulder(c.x), shoulder(c.y), shoulder(c.z)}
	}
	return vec{clamp(c.x, 0, 1), clamp(c.y, 0, 1), clamp(c.z, 0, 1)}.lerp(p.environment.horizon, fog)
}

// shoulder eases highlights towards white as film does, rather than clipping them.
func shoulder(level float64) float64 {
	const knee, room = 0.8, 0.2
	if over := level - knee; over > 0 {
		return knee + room*over/(room+over)
	}
	return level
}
