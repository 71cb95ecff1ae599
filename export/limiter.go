package export

const (
	// limiterCell is the number of samples over which the gain moves in a straight line.
	limiterCell = 48
	// The gain starts down limiterAttack cells before a peak, and comes back by limiterRelease a cell.
	limiterAttack    = 5
	limiterRelease   = 0.005
	limiterLookahead = limiterAttack * limiterCell
)

// limiter turns a mix down just enough that no sample passes full scale. It leaves all else untouched.
type limiter struct{ gain float32 }

// apply limits a block. The samples after it are only looked at, and come again as the start of the next.
func (l *limiter) apply(sum []float32) {
	const cell = limiterCell * channels
	allowed := make([]float32, len(sum)/cell)
	for i := range allowed {
		peak := float32(1)
		for _, value := range sum[i*cell : (i+1)*cell] {
			if value > peak || -value > peak {
				peak = max(value, -value)
			}
		}
		allowed[i] = 1 / peak
	}
	l.gain = min(l.gain, allowed[0])
	for i := range len(allowed) - limiterAttack {
		next := min(l.gain+limiterRelease, allowed[i])
		for ahead, most := range allowed[i+1 : i+1+limiterAttack] {
			if most < l.gain {
				most = l.gain + (most-l.gain)/float32(ahead+1)
			}
			next = min(next, most)
		}
		for n := 0; n < cell && min(l.gain, next) < 1; n++ {
			sum[i*cell+n] *= l.gain + (next-l.gain)*float32(n/channels)/limiterCell
		}
		l.gain = next
	}
}
