package fitness

import (
	"crypto/sha256"
	"sync"

	"github.com/evolve/evolve/sim"
)

// cacheBytes is about the most that a pool's cache holds.
const cacheBytes = 32 << 20

// A record is all that has been played for one warrior on one hill. It never
// changes, so readers need no lock.
type record struct {
	profile sim.Profile
	results []sim.Result // opponent after opponent, each a prefix of its order
	ends    []int32      // where each opponent's results end
}

func (r *record) against(seat int) []sim.Result {
	switch {
	case r.ends == nil:
		return nil
	case seat == 0:
		return r.results[:r.ends[0]]
	}
	return r.results[r.ends[seat-1]:r.ends[seat]]
}

// A cacheKey is content alone. The rules are those of the pool that owns the cache.
type cacheKey struct {
	hill [sha256.Size]byte
	code string
}

// A cache keeps the records used lately. When the fresh half is full it becomes
// the stale half, whose records are forgotten unless they are asked for again.
type cache struct {
	mutex        sync.Mutex
	fresh, stale map[cacheKey]*record
	used, limit  int
}

func newCache(bytes int) *cache {
	return &cache{fresh: map[cacheKey]*record{}, limit: bytes / 2}
}

func (c *cache) get(key cacheKey) *record {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found := c.fresh[key]
	if found == nil {
		if found = c.stale[key]; found != nil {
			c.add(key, found)
		}
	}
	return found
}

func (c *cache) put(key cacheKey, r *record) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.add(key, r)
}

func (c *cache) add(key cacheKey, r *record) {
	const overhead, resultBytes, endBytes = 200, 8, 4
	if c.used > c.limit {
		c.fresh, c.stale, c.used = make(map[cacheKey]*record, len(c.fresh)), c.fresh, 0
	}
	c.fresh[key] = r
	c.used += overhead + len(key.code) + resultBytes*len(r.results) + endBytes*len(r.ends)
}
