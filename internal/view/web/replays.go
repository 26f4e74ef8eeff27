package web

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

const (
	mostOpen = 3
	// mostOpening bounds the battles being set up, since one that must first play
	// the earlier rounds of a series can take long, and cannot be stopped.
	mostOpening = 2
)

// replays serves the replay page, and keeps the last few battles open where they
// were last seen.
type replays struct {
	load func(context.Context, pairKey) (match, error)
	// identify tells what a key stands for now. Files are edited, and a database that was
	// replaced gives its ids to others.
	identify func(context.Context, pairKey) string
	// server tells this process from the one before it at the same address, which may have had other rules.
	server string
	// files is nil unless the warriors come from some.
	files *playback.Files

	// mutex has requests take turns, which keeps a watcher to one core.
	mutex   sync.Mutex
	open    *lru.Cache[battleKey, *openBattle]
	opening chan struct{}
}

type openBattle struct {
	identity string
	// ready is closed once the rest is set.
	ready    chan struct{}
	timeline *playback.Timeline
	narrator *playback.Narrator
	warriors []playback.Warrior
	// search is the latest to run backwards, which takes as many requests as it needs. They are all for searchQuery.
	search      *playback.BackwardSearch
	searchQuery string
}

func newReplays(load func(context.Context, pairKey) (match, error)) *replays {
	open, _ := lru.New[battleKey, *openBattle](mostOpen) // only a size below 1 fails
	return &replays{
		load: load, identify: func(context.Context, pairKey) string { return "" }, server: rand.Text(),
		open: open, opening: make(chan struct{}, mostOpening),
	}
}

func (s *replays) addRoutes(routes *http.ServeMux) {
	routes.Handle("GET /replay", page("replay.html", s.page))
	routes.Handle("GET /frame", answer(s, askScene))
	routes.Handle("GET /end", answer(s, askEnd))
	routes.Handle("GET /place", answer(s, askPlace))
	routes.Handle("GET /breakpoints", answer(s, s.askBreakpoints))
	routes.Handle("GET /forward", answer(s, askForward))
	routes.Handle("GET /backward", answer(s, askBackward))
	routes.Handle("GET /current", s.ifCurrent(func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, true) }))
}

// version changes whenever a page of a pair may have become wrong.
func (s *replays) version(ctx context.Context, key pairKey) string {
	digest := sha256.Sum256([]byte(s.server + s.identify(ctx, key)))
	return hex.EncodeToString(digest[:8])
}

func (s *replays) isOutdated(r *http.Request) bool {
	version := r.FormValue("version")
	return version != "" && version != s.version(r.Context(), (&numbers{request: r}).battle().pairKey)
}

// ifCurrent answers a page of another version with Reset Content, so that it never mixes two battles.
func (s *replays) ifCurrent(handle http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.isOutdated(r) {
			w.WriteHeader(http.StatusResetContent)
			return
		}
		handle(w, r)
	}
}

// with calls use with a battle, if that is open by the deadline.
func (s *replays) with(ctx context.Context, key battleKey, deadline time.Time, use func(*openBattle)) error {
	battle, err := s.find(ctx, key)
	if err != nil {
		return err
	}
	select {
	case <-battle.ready:
	default:
		select {
		case <-battle.ready:
		case <-time.After(time.Until(deadline)):
			return nil
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	use(battle)
	return nil
}

// find gives a battle that is open or has begun to open. While too many are
// opening, it gives one that is never ready.
func (s *replays) find(ctx context.Context, key battleKey) (*openBattle, error) {
	identity := s.identify(ctx, key.pairKey)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if battle, ok := s.open.Get(key); ok && battle.identity == identity {
		return battle, nil
	}
	battle := &openBattle{identity: identity, ready: make(chan struct{})}
	if len(s.opening) == mostOpening {
		return battle, nil
	}
	m, err := s.load(ctx, key.pairKey)
	if err != nil {
		return nil, err
	}
	if err := m.Check(key.start); err != nil {
		return nil, err
	}
	s.opening <- struct{}{}
	s.open.Add(key, battle)
	go func() {
		battle.timeline = playback.NewTimeline(func() sim.Replay { return m.Replay(key.start) })
		battle.warriors = m.sides(key.start)
		battle.narrator = playback.NewNarrator(battle.warriors, battle.timeline.Replay())
		close(battle.ready)
		<-s.opening
	}()
	return battle, nil
}
