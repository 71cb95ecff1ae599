package order

// BeforeEachWrite returns a book that calls a function before each of its writes.
func (b Store) BeforeEachWrite(do func()) Store {
	b.beforeWrite = do
	return b
}

// LockPath is the file whose lock is the claim on an order.
func (b Store) LockPath(o Order) string { return b.folder(o.Job) + lockExt }
