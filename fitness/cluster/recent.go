package cluster

import "sync"

// recent keeps what was put or got lately: when the fresh values outweigh the
// limit they become the stale ones, which are forgotten the next time.
type recent[T any] struct {
	mutex        sync.RWMutex
	fresh, stale map[string]T
	used, limit  int
}

// get builds a value that it lacks, while other callers wait.
func (r *recent[T]) get(key string, weight int, build func(key string) (T, error)) (value T, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	value, found := r.fresh[key]
	if found {
		return value, nil
	}
	if value, found = r.stale[key]; !found {
		if value, err = build(key); err != nil {
			return value, err
		}
	}
	r.add(key, weight, value)
	return value, nil
}

// find does not make a value fresh again.
func (r *recent[T]) find(key string) (value T, found bool) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	if value, found = r.fresh[key]; !found {
		value, found = r.stale[key]
	}
	return value, found
}

func (r *recent[T]) put(key string, weight int, value T) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.add(key, weight, value)
}

func (r *recent[T]) add(key string, weight int, value T) {
	if r.fresh == nil || r.used >= r.limit {
		r.fresh, r.stale, r.used = make(map[string]T, len(r.fresh)), r.fresh, 0
	}
	r.fresh[key] = value
	r.used += weight
}
