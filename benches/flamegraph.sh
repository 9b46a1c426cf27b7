#!/usr/bin/env bash
# Runs a command under perf, and writes perf.data and flamegraph.svg. `cargo profile` calls this.
set -euo pipefail

command -v inferno-flamegraph >/dev/null || { echo "first run: cargo install --locked inferno" >&2 && exit 1; }

# A box has room for `Run::settle`, but not for the whole path with its generic arguments.
shorten_names() {
    perl -ne '
        s/^.*?;(?=rollkey::main)//;
        my ($stack, $weight) = /(.*) (\d+)$/;
        my @names;
        for (split /;/, $stack) {
            # A vector kernel gets the name of the function that it is written in.
            s/^.*?::vectorize_\w+::<(.*)>$/$1/;
            s/^<(.*)::__FearlessDispatch>.*/$1/;
            # From the inside out, `name<T>` becomes `name`, and `<Type as Trait>` becomes `Type`.
            1 while s/(?<=\w)(::)?<[^<>]*>// or s/<([^<>]*?)( as [^<>]*)?>/$1/;
            s/, .*|::\{closure#\d+\}//g;
            s/\b(\w+)::\1$/$1/;
            s/.*::(\w+::\w+)$/$1/;
            push @names, $_ unless @names and $_ eq $names[-1];
        }
        print join(";", @names), " $weight\n";
    '
}

# A solve that stops at a limit has a profile too.
status=0
perf record -g -o perf.data -- "$@" || status=$?
perf script -i perf.data --no-inline | inferno-collapse-perf | shorten_names |
    inferno-flamegraph --title "rollkey ${*:2}" --countname events --minwidth 0.2 --deterministic >flamegraph.svg
echo "wrote flamegraph.svg" >&2
exit "$status"
