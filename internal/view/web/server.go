package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/runs"
)

// Serve serves a store's pages until ctx is done. The name is the host that the
// user asked it to listen on.
func Serve(ctx context.Context, listener net.Listener, name string, store *runs.Store) error {
	return serve(ctx, listener, newHandler(store, name, workPerRequest))
}

// ServeBattle is like [Serve], but has only the replay page, of files that it follows as they are edited.
func ServeBattle(ctx context.Context, listener net.Listener, name string, files *playback.Files) error {
	return serve(ctx, listener, newWatchHandler(files, name))
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type site struct {
	store    *runs.Store
	samplers *samplers
}

// workPerRequest is about how long a request may spend on battles.
const workPerRequest = 200 * time.Millisecond

const servedPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func newHandler(store *runs.Store, name string, samplingTime time.Duration) http.Handler {
	s := &site{store: store, samplers: newSamplers(samplingTime)}
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", page("index.html", s.index))
	routes.Handle("GET /run/{run}", page("run.html", s.run))
	routes.Handle("GET /compare", page("comparison.html", s.compare))
	routes.HandleFunc("GET /run/{run}/version", s.version)
	replays := newReplays(func(ctx context.Context, key pairKey) (match, error) { return storedMatch(ctx, store, key) })
	replays.identify = func(ctx context.Context, key pairKey) string {
		// What cannot be read matches nothing, and loading it then gives the error.
		run, _ := store.Run(ctx, key.run)
		warrior, _ := store.Warrior(ctx, key.warrior)
		return run.Config + warrior.Code
	}
	replays.addRoutes(routes)
	return guard(routes, name)
}

func newWatchHandler(files *playback.Files, name string) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", http.RedirectHandler("/replay", http.StatusFound))
	replays := newReplays(func(context.Context, pairKey) (match, error) {
		edition := files.Latest()
		return match{edition.LineUp, func(int) []playback.Warrior { return edition.Warriors }, &edition}, nil
	})
	replays.identify = func(context.Context, pairKey) string { return strconv.Itoa(files.Latest().Number) }
	replays.files = files
	replays.addRoutes(routes)
	return guard(routes, name)
}

// guard adds what every site has: the assets, the security headers and the check of the host's name.
func guard(routes *http.ServeMux, name string) http.Handler {
	routes.Handle("GET /assets/{file}", http.FileServerFS(assets))
	routes.Handle("GET /", page("", func(*http.Request) (any, error) { return nil, errors.New("there is no such page") }))

	names := []string{"localhost", strings.ToLower(name)}
	if address, err := netip.ParseAddr(name); name == "" || err == nil && address.IsUnspecified() {
		machine, _ := os.Hostname() // without one, its addresses still serve
		names = append(names, strings.ToLower(machine))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", servedPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		if !addressedToUs(r, names) {
			http.Error(w, "this server answers only to its own host name, or to an IP address", http.StatusForbidden)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

// addressedToUs keeps out a site that has pointed its own name at this machine. An IP address
// cannot be pointed elsewhere, so any will do, with any port: a tunnel or a container changes both.
func addressedToUs(r *http.Request, names []string) bool {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	_, err := netip.ParseAddr(host)
	return err == nil || host != "" && slices.Contains(names, host)
}

type errorPage struct {
	head
	Message string
}

// page serves a template, or the error that says why it cannot. Nearly every one
// is about something that the address names and the store lacks.
func page(template string, load func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, status := template, http.StatusOK
		data, err := load(r)
		if err != nil {
			name, status = "error.html", http.StatusNotFound
			data = errorPage{head{Title: "Cannot show this", Served: true}, err.Error()}
		}
		var body bytes.Buffer
		if err := templates().ExecuteTemplate(&body, name, data); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = body.WriteTo(w) // it fails only where the reader has gone
	}
}

type indexPage struct {
	head
	Runs []listedRun
}

type listedRun struct {
	runs.Summary
	Setup contest
}

func (s *site) index(r *http.Request) (any, error) {
	summaries, err := s.store.Summaries(r.Context())
	page := indexPage{head: head{Title: "Runs", Served: true, Changing: true}}
	for _, summary := range slices.Backward(summaries) {
		page.Runs = append(page.Runs, listedRun{summary, describeContest(summary.Run)})
	}
	return page, err
}

// version is cheap to ask, and tells a run's page when to fetch itself again.
func (s *site) version(w http.ResponseWriter, r *http.Request) {
	numbers := numbers{request: r}
	summary, err := s.store.Summary(r.Context(), numbers.get("run"))
	if err = cmp.Or(numbers.err, err); err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, versionOf(summary))
}

func (s *site) run(r *http.Request) (any, error) {
	numbers := numbers{request: r}
	runID, warriorID := numbers.get("run"), numbers.get("warrior")
	if numbers.err != nil {
		return nil, numbers.err
	}
	page, err := loadRunPage(r.Context(), s.store, runID, warriorID, s.samplers)
	page.Served = true
	return page, err
}

// numbers reads those of a request's address, and remembers the first bad one.
type numbers struct {
	request *http.Request
	err     error
}

// get gives 0 for a number that is left out.
func (n *numbers) get(name string) int64 {
	word := cmp.Or(n.request.PathValue(name), n.request.FormValue(name), "0")
	number, err := strconv.ParseUint(word, 10, 63)
	if err != nil && n.err == nil {
		n.err = fmt.Errorf("%s must be a whole number, not %q", name, word)
	}
	return int64(number)
}
