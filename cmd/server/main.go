// Command server is the paraphrased HTTP service. It needs no flags and no files.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func main() {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // a log whose reader has gone is no reason to stop
	os.Exit(run(os.Args[1:], os.Stderr, signals))
}

func run(args []string, stderr io.Writer, signals <-chan os.Signal) int {
	var f flags
	parser := kong.Must(&f, kong.Name("server"), kong.DefaultEnvars("PARAPHRASED"),
		kong.Vars{"version": "paraphrased " + version.String(), "llm_timeout": "8s"},
		kong.Description("Tells a tutor whether two English texts mean the same, and why. Open / in a browser to try it."))
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintln(stderr, "server:", err)
		return 2
	}
	var err error
	if f.Healthcheck {
		err = probe(f.Addr)
	} else {
		err = serve(&f, stderr, signals)
	}
	if err != nil {
		fmt.Fprintln(stderr, "server:", err)
		return 1
	}
	return 0
}

// reachable returns an address at which this machine can reach a server that listens at addr.
func reachable(addr string) string {
	host, port, _ := net.SplitHostPort(addr) // It has been checked.
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port)
}

func probe(addr string) error {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	// Its own transport, so that no proxy from the environment is used.
	client := http.Client{Timeout: 2 * time.Second, Transport: &http.Transport{}}
	response, err := client.Get("http://" + reachable(addr) + "/readyz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answered %s", response.Status)
	}
	return nil
}

// cores is read once, since tuneRuntime changes it.
var cores = runtime.GOMAXPROCS(0)

func tuneRuntime(workers int) {
	// With every thread scoring, new requests would wait unseen in the kernel. A
	// spare thread reads them at once, to queue or refuse them, and answers probes.
	runtime.GOMAXPROCS(workers + 1)
	go debug.FreeOSMemory()
}

// load returns the server, with what keeps it up to date.
func load(f *flags, logger zerolog.Logger, metrics *server.Metrics) (*reloader, error) {
	r := &reloader{flags: f, log: logger, loaded: f.fingerprint()}
	keys, errKeys := readKeys(apiKeysFlag, f.APIKeysFile)
	teacherKeys, err := readKeys(teacherKeysFlag, f.TeacherKeysFile)
	if err := cmp.Or(errKeys, err); err != nil {
		return nil, err
	}
	if err := r.openStore(); err != nil {
		return nil, fmt.Errorf("--store: %w", err)
	}
	if r.desk != nil && f.TeacherKeysFile == "" {
		r.ownKey = rand.Text()
		teacherKeys = []string{r.ownKey}
	}
	// One line in a while says why the model fails. The metrics count every failure.
	sampled := logger.Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second})
	onCall := func(call pipeline.LLMCall) {
		if metrics.ObserveCall(call); call.Err != nil && call.Outcome != llm.Cancelled {
			sampled.Warn().Str("outcome", call.Outcome).Err(call.Err).Msg("the language model failed")
		}
	}
	r.pipeline, err = f.Load(pipeline.Config{
		ProfileDir: f.Profiles, WordNetDir: f.WordNet, MaxTextLength: int(f.MaxTextLength),
		Progress:   hub.Milestones(func(line string) { logger.Info().Msg(line) }),
		CacheBytes: cmp.Or(int(f.CacheBytes), -1), OnStage: metrics.ObserveStage,
		ExerciseDir: f.Exercises, LLM: pipeline.LLMConfig{OnCall: onCall},
	})
	if err != nil {
		r.closeStore()
		return nil, err
	}
	r.warn()
	workers := cmp.Or(int(f.Workers), cores)
	tuneRuntime(workers)
	queue := int(f.QueueBytes)
	if r.pipeline.Readers().Encoder != "" {
		queue *= 4 // so that a class which hands in at once still fits
	}
	r.api = server.New(r.pipeline, metrics, server.Config{
		Limits: server.Limits{
			BodyBytes: int(f.MaxBodyBytes), TextLength: int(f.MaxTextLength), BatchPairs: int(f.MaxBatchPairs),
			ExplainPairs: int(f.MaxExplainPairs), References: int(f.MaxReferences),
			Phrases: int(f.MaxPhrases), PhraseLength: int(f.MaxPhraseLength),
		},
		Timeout: f.Timeout, Workers: workers, QueueBytes: queue, Caches: f.CacheBytes > 0,
		ShowReferences: !f.HideReferences, Keys: keys, TeacherKeys: teacherKeys, Desk: r.desk,
		CORSOrigins: f.origins(), Log: logger,
	})
	r.api.SetReloadOK(r.pipeline.Skipped() == nil)
	return r, nil
}

// splitSignals turns each SIGHUP into a request to reload, and passes the others on.
func splitSignals(ctx context.Context, signals <-chan os.Signal) (reload chan struct{}, stop chan os.Signal) {
	reload, stop = make(chan struct{}, 1), make(chan os.Signal, 2)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case received := <-signals:
				if received != syscall.SIGHUP {
					stop <- received
				} else if len(reload) == 0 {
					reload <- struct{}{}
				}
			}
		}
	}()
	return reload, stop
}

// loadUnlessStopped lets a signal end a long download. It returns nil if one does.
func loadUnlessStopped(f *flags, logger zerolog.Logger, metrics *server.Metrics, stop <-chan os.Signal) (*reloader, error) {
	var r *reloader
	loaded := make(chan error, 1)
	go func() {
		var err error
		r, err = load(f, logger, metrics)
		loaded <- err
	}()
	select {
	case err := <-loaded:
		return r, err
	case <-stop:
		return nil, nil
	}
}

func serve(f *flags, stderr io.Writer, signals <-chan os.Signal) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	metrics := server.NewMetrics()
	logs := server.NewLogWriter(stderr, metrics)
	defer logs.Flush()
	logger := f.logger(logs)
	reload, stop := splitSignals(ctx, signals)
	r, err := loadUnlessStopped(f, logger, metrics, stop)
	if r == nil {
		return err
	}
	defer r.closeStore()
	api := r.api
	go r.pipeline.KeepLLMWarm(ctx)
	go r.run(ctx, reload)
	listener, err := net.Listen("tcp", f.Addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	// A batch that meets its deadline must still have time to send what it has.
	const timeToSend, maxHeaderBytes = 5 * time.Second, 16 << 10
	connections := server.NewConnections(int(f.MaxConnections))
	httpServer := &http.Server{
		Handler: api, MaxHeaderBytes: maxHeaderBytes, ConnContext: connections.ConnContext,
		ConnState:         connections.ConnState,
		ReadHeaderTimeout: f.Timeout / 2, ReadTimeout: f.Timeout, WriteTimeout: f.Timeout + timeToSend,
		IdleTimeout: f.IdleTimeout,
		ErrorLog:    log.New(logger, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	logger.Info().Str("url", "http://"+listener.Addr().String()+"/").Str("version", version.String()).Msg("listening")
	if r.ownKey != "" {
		// This has no level, so that no --log-level hides it. A browser does not send what follows the # to any server.
		logger.Log().Str("url", "http://"+reachable(listener.Addr().String())+"/review#key="+r.ownKey).
			Msg("teachers mark here; the link holds a key, which lasts until the server stops")
	}

	select {
	case err := <-failed:
		return err
	case received := <-stop:
		api.Drain()
		logger.Info().Stringer("signal", received).Msg("draining")
		// A load balancer needs time to see /readyz fail. Someone at a terminal does not.
		if received == syscall.SIGTERM {
			select {
			case <-time.After(f.DrainDelay):
			case <-stop:
			}
		}
	}
	grace, giveUp := context.WithTimeout(ctx, httpServer.WriteTimeout)
	defer giveUp()
	if err := httpServer.Shutdown(grace); err != nil {
		return fmt.Errorf("shutting down: %w", err)
	}
	logger.Info().Msg("stopped")
	return nil
}
