<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="isostep" tests="1481" failures="0" errors="0" skipped="0">
  <testsuite name="verdict" tests="1" failures="0" errors="0" skipped="0">
    <properties>
      <property name="Engine" value="isostep 0.1.0"/>
      <property name="Simulation rules" value="version 3"/>
      <property name="Module SHA-256" value="681da37c83a642be323f4c211191fd572f0e11bbcb8bbf3346e4dc7b13bb5849"/>
      <property name="Harness" value="isostep 0.1.0"/>
      <property name="Machine" value="linux-x86_64"/>
      <property name="native" value="linux-x86_64, avx2"/>
      <property name="native-scalar" value="linux-x86_64, scalar"/>
      <property name="native-threads" value="linux-x86_64, 3 threads"/>
      <property name="wasmi" value="wasmi 2"/>
      <property name="node" value="20.20.2"/>
      <property name="bun" value="1.3.11"/>
      <property name="jsc" value="JavaScriptCore"/>
      <property name="chromium" value="156.0.8078.159"/>
      <property name="firefox" value="153.0"/>
      <property name="debug" value="linux-x86_64, 64-bit little-endian, debug"/>
      <property name="aarch64" value="linux-aarch64, 64-bit little-endian, release"/>
      <property name="powerpc" value="linux-powerpc, 32-bit big-endian, release"/>
      <property name="windows" value="windows-x86_64, 64-bit little-endian, release"/>
      <property name="Command" value="isostep verify --platforms native,native-scalar,native-threads,wasmi,node,bun,jsc,chromium,firefox --runner debug=target/debug/isostep-runner --runner &#39;aarch64=qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/aarch64-unknown-linux-gnu/release/isostep-runner&#39; --runner &#39;powerpc=qemu-ppc -L /usr/powerpc-linux-gnu target/cross/powerpc-unknown-linux-gnu/release/isostep-runner&#39; --runner &quot;windows=sh -c &#39;WINEPREFIX=&quot;&#39;$(realpath &quot;$0&quot;) WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= exec /usr/lib/wine/wine64 &quot;$@&quot;&#39;&quot;&#39; target/wine target/cross/x86_64-pc-windows-gnu/release/isostep-runner.exe&quot; --out reports/determinism"/>
    </properties>
    <testcase classname="isostep.verdict" name="client-side prediction is safe"/>
    <system-out>Verdict: safe
Every tick has the same hash on native, native-scalar, native-threads, wasmi, node, bun, jsc, chromium, firefox, debug, aarch64, powerpc, windows.
Every restored world went on exactly as the original did.
The control&#39;s drift is 0 in billiards: poses and velocities were all that a restore had to keep.
Lockstep: safe
Rollback: safe
Prediction: safe</system-out>
  </testsuite>
  <testsuite name="pile" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.pile" name="native: every tick"/>
    <testcase classname="isostep.pile" name="native: a second run in the same process"/>
    <testcase classname="isostep.pile" name="native: a restored run"/>
    <testcase classname="isostep.pile" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="native-scalar: every tick"/>
    <testcase classname="isostep.pile" name="native-scalar: a restored run"/>
    <testcase classname="isostep.pile" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="native-threads: every tick"/>
    <testcase classname="isostep.pile" name="native-threads: a restored run"/>
    <testcase classname="isostep.pile" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="wasmi: every tick"/>
    <testcase classname="isostep.pile" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="node: every tick"/>
    <testcase classname="isostep.pile" name="node: a restored run"/>
    <testcase classname="isostep.pile" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="bun: every tick"/>
    <testcase classname="isostep.pile" name="bun: a restored run"/>
    <testcase classname="isostep.pile" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="jsc: every tick"/>
    <testcase classname="isostep.pile" name="jsc: a restored run"/>
    <testcase classname="isostep.pile" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="chromium: every tick"/>
    <testcase classname="isostep.pile" name="chromium: a restored run"/>
    <testcase classname="isostep.pile" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="firefox: every tick"/>
    <testcase classname="isostep.pile" name="firefox: a restored run"/>
    <testcase classname="isostep.pile" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="debug: every tick"/>
    <testcase classname="isostep.pile" name="debug: a restored run"/>
    <testcase classname="isostep.pile" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="aarch64: every tick"/>
    <testcase classname="isostep.pile" name="aarch64: a restored run"/>
    <testcase classname="isostep.pile" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="powerpc: every tick"/>
    <testcase classname="isostep.pile" name="powerpc: a restored run"/>
    <testcase classname="isostep.pile" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="windows: every tick"/>
    <testcase classname="isostep.pile" name="windows: a restored run"/>
    <testcase classname="isostep.pile" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pile" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.pile" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pile" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="drum" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.drum" name="native: every tick"/>
    <testcase classname="isostep.drum" name="native: a second run in the same process"/>
    <testcase classname="isostep.drum" name="native: a restored run"/>
    <testcase classname="isostep.drum" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="native-scalar: every tick"/>
    <testcase classname="isostep.drum" name="native-scalar: a restored run"/>
    <testcase classname="isostep.drum" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="native-threads: every tick"/>
    <testcase classname="isostep.drum" name="native-threads: a restored run"/>
    <testcase classname="isostep.drum" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="wasmi: every tick"/>
    <testcase classname="isostep.drum" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="node: every tick"/>
    <testcase classname="isostep.drum" name="node: a restored run"/>
    <testcase classname="isostep.drum" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="bun: every tick"/>
    <testcase classname="isostep.drum" name="bun: a restored run"/>
    <testcase classname="isostep.drum" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="jsc: every tick"/>
    <testcase classname="isostep.drum" name="jsc: a restored run"/>
    <testcase classname="isostep.drum" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="chromium: every tick"/>
    <testcase classname="isostep.drum" name="chromium: a restored run"/>
    <testcase classname="isostep.drum" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="firefox: every tick"/>
    <testcase classname="isostep.drum" name="firefox: a restored run"/>
    <testcase classname="isostep.drum" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="debug: every tick"/>
    <testcase classname="isostep.drum" name="debug: a restored run"/>
    <testcase classname="isostep.drum" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="aarch64: every tick"/>
    <testcase classname="isostep.drum" name="aarch64: a restored run"/>
    <testcase classname="isostep.drum" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="powerpc: every tick"/>
    <testcase classname="isostep.drum" name="powerpc: a restored run"/>
    <testcase classname="isostep.drum" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="windows: every tick"/>
    <testcase classname="isostep.drum" name="windows: a restored run"/>
    <testcase classname="isostep.drum" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.drum" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.drum" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.drum" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="stack" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.stack" name="native: every tick"/>
    <testcase classname="isostep.stack" name="native: a second run in the same process"/>
    <testcase classname="isostep.stack" name="native: a restored run"/>
    <testcase classname="isostep.stack" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="native-scalar: every tick"/>
    <testcase classname="isostep.stack" name="native-scalar: a restored run"/>
    <testcase classname="isostep.stack" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="native-threads: every tick"/>
    <testcase classname="isostep.stack" name="native-threads: a restored run"/>
    <testcase classname="isostep.stack" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="wasmi: every tick"/>
    <testcase classname="isostep.stack" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="node: every tick"/>
    <testcase classname="isostep.stack" name="node: a restored run"/>
    <testcase classname="isostep.stack" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="bun: every tick"/>
    <testcase classname="isostep.stack" name="bun: a restored run"/>
    <testcase classname="isostep.stack" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="jsc: every tick"/>
    <testcase classname="isostep.stack" name="jsc: a restored run"/>
    <testcase classname="isostep.stack" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="chromium: every tick"/>
    <testcase classname="isostep.stack" name="chromium: a restored run"/>
    <testcase classname="isostep.stack" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="firefox: every tick"/>
    <testcase classname="isostep.stack" name="firefox: a restored run"/>
    <testcase classname="isostep.stack" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="debug: every tick"/>
    <testcase classname="isostep.stack" name="debug: a restored run"/>
    <testcase classname="isostep.stack" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="aarch64: every tick"/>
    <testcase classname="isostep.stack" name="aarch64: a restored run"/>
    <testcase classname="isostep.stack" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="powerpc: every tick"/>
    <testcase classname="isostep.stack" name="powerpc: a restored run"/>
    <testcase classname="isostep.stack" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="windows: every tick"/>
    <testcase classname="isostep.stack" name="windows: a restored run"/>
    <testcase classname="isostep.stack" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.stack" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.stack" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.stack" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="inputs" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.inputs" name="native: every tick"/>
    <testcase classname="isostep.inputs" name="native: a second run in the same process"/>
    <testcase classname="isostep.inputs" name="native: a restored run"/>
    <testcase classname="isostep.inputs" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="native-scalar: every tick"/>
    <testcase classname="isostep.inputs" name="native-scalar: a restored run"/>
    <testcase classname="isostep.inputs" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="native-threads: every tick"/>
    <testcase classname="isostep.inputs" name="native-threads: a restored run"/>
    <testcase classname="isostep.inputs" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="wasmi: every tick"/>
    <testcase classname="isostep.inputs" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="node: every tick"/>
    <testcase classname="isostep.inputs" name="node: a restored run"/>
    <testcase classname="isostep.inputs" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="bun: every tick"/>
    <testcase classname="isostep.inputs" name="bun: a restored run"/>
    <testcase classname="isostep.inputs" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="jsc: every tick"/>
    <testcase classname="isostep.inputs" name="jsc: a restored run"/>
    <testcase classname="isostep.inputs" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="chromium: every tick"/>
    <testcase classname="isostep.inputs" name="chromium: a restored run"/>
    <testcase classname="isostep.inputs" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="firefox: every tick"/>
    <testcase classname="isostep.inputs" name="firefox: a restored run"/>
    <testcase classname="isostep.inputs" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="debug: every tick"/>
    <testcase classname="isostep.inputs" name="debug: a restored run"/>
    <testcase classname="isostep.inputs" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="aarch64: every tick"/>
    <testcase classname="isostep.inputs" name="aarch64: a restored run"/>
    <testcase classname="isostep.inputs" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="powerpc: every tick"/>
    <testcase classname="isostep.inputs" name="powerpc: a restored run"/>
    <testcase classname="isostep.inputs" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="windows: every tick"/>
    <testcase classname="isostep.inputs" name="windows: a restored run"/>
    <testcase classname="isostep.inputs" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.inputs" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.inputs" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.inputs" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="spawns" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.spawns" name="native: every tick"/>
    <testcase classname="isostep.spawns" name="native: a second run in the same process"/>
    <testcase classname="isostep.spawns" name="native: a restored run"/>
    <testcase classname="isostep.spawns" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="native-scalar: every tick"/>
    <testcase classname="isostep.spawns" name="native-scalar: a restored run"/>
    <testcase classname="isostep.spawns" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="native-threads: every tick"/>
    <testcase classname="isostep.spawns" name="native-threads: a restored run"/>
    <testcase classname="isostep.spawns" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="wasmi: every tick"/>
    <testcase classname="isostep.spawns" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="node: every tick"/>
    <testcase classname="isostep.spawns" name="node: a restored run"/>
    <testcase classname="isostep.spawns" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="bun: every tick"/>
    <testcase classname="isostep.spawns" name="bun: a restored run"/>
    <testcase classname="isostep.spawns" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="jsc: every tick"/>
    <testcase classname="isostep.spawns" name="jsc: a restored run"/>
    <testcase classname="isostep.spawns" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="chromium: every tick"/>
    <testcase classname="isostep.spawns" name="chromium: a restored run"/>
    <testcase classname="isostep.spawns" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="firefox: every tick"/>
    <testcase classname="isostep.spawns" name="firefox: a restored run"/>
    <testcase classname="isostep.spawns" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="debug: every tick"/>
    <testcase classname="isostep.spawns" name="debug: a restored run"/>
    <testcase classname="isostep.spawns" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="aarch64: every tick"/>
    <testcase classname="isostep.spawns" name="aarch64: a restored run"/>
    <testcase classname="isostep.spawns" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="powerpc: every tick"/>
    <testcase classname="isostep.spawns" name="powerpc: a restored run"/>
    <testcase classname="isostep.spawns" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="windows: every tick"/>
    <testcase classname="isostep.spawns" name="windows: a restored run"/>
    <testcase classname="isostep.spawns" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.spawns" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.spawns" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.spawns" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="pixel-arena" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.pixel-arena" name="native: every tick"/>
    <testcase classname="isostep.pixel-arena" name="native: a second run in the same process"/>
    <testcase classname="isostep.pixel-arena" name="native: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: every tick"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: every tick"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="wasmi: every tick"/>
    <testcase classname="isostep.pixel-arena" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="node: every tick"/>
    <testcase classname="isostep.pixel-arena" name="node: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="bun: every tick"/>
    <testcase classname="isostep.pixel-arena" name="bun: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="jsc: every tick"/>
    <testcase classname="isostep.pixel-arena" name="jsc: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="chromium: every tick"/>
    <testcase classname="isostep.pixel-arena" name="chromium: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="firefox: every tick"/>
    <testcase classname="isostep.pixel-arena" name="firefox: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="debug: every tick"/>
    <testcase classname="isostep.pixel-arena" name="debug: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: every tick"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: every tick"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="windows: every tick"/>
    <testcase classname="isostep.pixel-arena" name="windows: a restored run"/>
    <testcase classname="isostep.pixel-arena" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.pixel-arena" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.pixel-arena" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.pixel-arena" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="ragdoll" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.ragdoll" name="native: every tick"/>
    <testcase classname="isostep.ragdoll" name="native: a second run in the same process"/>
    <testcase classname="isostep.ragdoll" name="native: a restored run"/>
    <testcase classname="isostep.ragdoll" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: every tick"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: a restored run"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="native-threads: every tick"/>
    <testcase classname="isostep.ragdoll" name="native-threads: a restored run"/>
    <testcase classname="isostep.ragdoll" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="wasmi: every tick"/>
    <testcase classname="isostep.ragdoll" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="node: every tick"/>
    <testcase classname="isostep.ragdoll" name="node: a restored run"/>
    <testcase classname="isostep.ragdoll" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="bun: every tick"/>
    <testcase classname="isostep.ragdoll" name="bun: a restored run"/>
    <testcase classname="isostep.ragdoll" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="jsc: every tick"/>
    <testcase classname="isostep.ragdoll" name="jsc: a restored run"/>
    <testcase classname="isostep.ragdoll" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="chromium: every tick"/>
    <testcase classname="isostep.ragdoll" name="chromium: a restored run"/>
    <testcase classname="isostep.ragdoll" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="firefox: every tick"/>
    <testcase classname="isostep.ragdoll" name="firefox: a restored run"/>
    <testcase classname="isostep.ragdoll" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="debug: every tick"/>
    <testcase classname="isostep.ragdoll" name="debug: a restored run"/>
    <testcase classname="isostep.ragdoll" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="aarch64: every tick"/>
    <testcase classname="isostep.ragdoll" name="aarch64: a restored run"/>
    <testcase classname="isostep.ragdoll" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="powerpc: every tick"/>
    <testcase classname="isostep.ragdoll" name="powerpc: a restored run"/>
    <testcase classname="isostep.ragdoll" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="windows: every tick"/>
    <testcase classname="isostep.ragdoll" name="windows: a restored run"/>
    <testcase classname="isostep.ragdoll" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.ragdoll" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.ragdoll" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.ragdoll" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="bridge" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.bridge" name="native: every tick"/>
    <testcase classname="isostep.bridge" name="native: a second run in the same process"/>
    <testcase classname="isostep.bridge" name="native: a restored run"/>
    <testcase classname="isostep.bridge" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="native-scalar: every tick"/>
    <testcase classname="isostep.bridge" name="native-scalar: a restored run"/>
    <testcase classname="isostep.bridge" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="native-threads: every tick"/>
    <testcase classname="isostep.bridge" name="native-threads: a restored run"/>
    <testcase classname="isostep.bridge" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="wasmi: every tick"/>
    <testcase classname="isostep.bridge" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="node: every tick"/>
    <testcase classname="isostep.bridge" name="node: a restored run"/>
    <testcase classname="isostep.bridge" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="bun: every tick"/>
    <testcase classname="isostep.bridge" name="bun: a restored run"/>
    <testcase classname="isostep.bridge" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="jsc: every tick"/>
    <testcase classname="isostep.bridge" name="jsc: a restored run"/>
    <testcase classname="isostep.bridge" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="chromium: every tick"/>
    <testcase classname="isostep.bridge" name="chromium: a restored run"/>
    <testcase classname="isostep.bridge" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="firefox: every tick"/>
    <testcase classname="isostep.bridge" name="firefox: a restored run"/>
    <testcase classname="isostep.bridge" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="debug: every tick"/>
    <testcase classname="isostep.bridge" name="debug: a restored run"/>
    <testcase classname="isostep.bridge" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="aarch64: every tick"/>
    <testcase classname="isostep.bridge" name="aarch64: a restored run"/>
    <testcase classname="isostep.bridge" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="powerpc: every tick"/>
    <testcase classname="isostep.bridge" name="powerpc: a restored run"/>
    <testcase classname="isostep.bridge" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="windows: every tick"/>
    <testcase classname="isostep.bridge" name="windows: a restored run"/>
    <testcase classname="isostep.bridge" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bridge" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.bridge" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bridge" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="car" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.car" name="native: every tick"/>
    <testcase classname="isostep.car" name="native: a second run in the same process"/>
    <testcase classname="isostep.car" name="native: a restored run"/>
    <testcase classname="isostep.car" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="native-scalar: every tick"/>
    <testcase classname="isostep.car" name="native-scalar: a restored run"/>
    <testcase classname="isostep.car" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="native-threads: every tick"/>
    <testcase classname="isostep.car" name="native-threads: a restored run"/>
    <testcase classname="isostep.car" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="wasmi: every tick"/>
    <testcase classname="isostep.car" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="node: every tick"/>
    <testcase classname="isostep.car" name="node: a restored run"/>
    <testcase classname="isostep.car" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="bun: every tick"/>
    <testcase classname="isostep.car" name="bun: a restored run"/>
    <testcase classname="isostep.car" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="jsc: every tick"/>
    <testcase classname="isostep.car" name="jsc: a restored run"/>
    <testcase classname="isostep.car" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="chromium: every tick"/>
    <testcase classname="isostep.car" name="chromium: a restored run"/>
    <testcase classname="isostep.car" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="firefox: every tick"/>
    <testcase classname="isostep.car" name="firefox: a restored run"/>
    <testcase classname="isostep.car" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="debug: every tick"/>
    <testcase classname="isostep.car" name="debug: a restored run"/>
    <testcase classname="isostep.car" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="aarch64: every tick"/>
    <testcase classname="isostep.car" name="aarch64: a restored run"/>
    <testcase classname="isostep.car" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="powerpc: every tick"/>
    <testcase classname="isostep.car" name="powerpc: a restored run"/>
    <testcase classname="isostep.car" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.car" name="windows: every tick"/>
    <testcase classname="isostep.car" name="windows: a restored run"/>
    <testcase classname="isostep.car" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.car" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.car" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.car" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="characters" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.characters" name="native: every tick"/>
    <testcase classname="isostep.characters" name="native: a second run in the same process"/>
    <testcase classname="isostep.characters" name="native: a restored run"/>
    <testcase classname="isostep.characters" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="native-scalar: every tick"/>
    <testcase classname="isostep.characters" name="native-scalar: a restored run"/>
    <testcase classname="isostep.characters" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="native-threads: every tick"/>
    <testcase classname="isostep.characters" name="native-threads: a restored run"/>
    <testcase classname="isostep.characters" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="wasmi: every tick"/>
    <testcase classname="isostep.characters" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="node: every tick"/>
    <testcase classname="isostep.characters" name="node: a restored run"/>
    <testcase classname="isostep.characters" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="bun: every tick"/>
    <testcase classname="isostep.characters" name="bun: a restored run"/>
    <testcase classname="isostep.characters" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="jsc: every tick"/>
    <testcase classname="isostep.characters" name="jsc: a restored run"/>
    <testcase classname="isostep.characters" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="chromium: every tick"/>
    <testcase classname="isostep.characters" name="chromium: a restored run"/>
    <testcase classname="isostep.characters" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="firefox: every tick"/>
    <testcase classname="isostep.characters" name="firefox: a restored run"/>
    <testcase classname="isostep.characters" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="debug: every tick"/>
    <testcase classname="isostep.characters" name="debug: a restored run"/>
    <testcase classname="isostep.characters" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="aarch64: every tick"/>
    <testcase classname="isostep.characters" name="aarch64: a restored run"/>
    <testcase classname="isostep.characters" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="powerpc: every tick"/>
    <testcase classname="isostep.characters" name="powerpc: a restored run"/>
    <testcase classname="isostep.characters" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="windows: every tick"/>
    <testcase classname="isostep.characters" name="windows: a restored run"/>
    <testcase classname="isostep.characters" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.characters" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.characters" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.characters" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="machines" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.machines" name="native: every tick"/>
    <testcase classname="isostep.machines" name="native: a second run in the same process"/>
    <testcase classname="isostep.machines" name="native: a restored run"/>
    <testcase classname="isostep.machines" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="native-scalar: every tick"/>
    <testcase classname="isostep.machines" name="native-scalar: a restored run"/>
    <testcase classname="isostep.machines" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="native-threads: every tick"/>
    <testcase classname="isostep.machines" name="native-threads: a restored run"/>
    <testcase classname="isostep.machines" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="wasmi: every tick"/>
    <testcase classname="isostep.machines" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="node: every tick"/>
    <testcase classname="isostep.machines" name="node: a restored run"/>
    <testcase classname="isostep.machines" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="bun: every tick"/>
    <testcase classname="isostep.machines" name="bun: a restored run"/>
    <testcase classname="isostep.machines" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="jsc: every tick"/>
    <testcase classname="isostep.machines" name="jsc: a restored run"/>
    <testcase classname="isostep.machines" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="chromium: every tick"/>
    <testcase classname="isostep.machines" name="chromium: a restored run"/>
    <testcase classname="isostep.machines" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="firefox: every tick"/>
    <testcase classname="isostep.machines" name="firefox: a restored run"/>
    <testcase classname="isostep.machines" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="debug: every tick"/>
    <testcase classname="isostep.machines" name="debug: a restored run"/>
    <testcase classname="isostep.machines" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="aarch64: every tick"/>
    <testcase classname="isostep.machines" name="aarch64: a restored run"/>
    <testcase classname="isostep.machines" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="powerpc: every tick"/>
    <testcase classname="isostep.machines" name="powerpc: a restored run"/>
    <testcase classname="isostep.machines" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="windows: every tick"/>
    <testcase classname="isostep.machines" name="windows: a restored run"/>
    <testcase classname="isostep.machines" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.machines" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.machines" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.machines" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="linkages" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.linkages" name="native: every tick"/>
    <testcase classname="isostep.linkages" name="native: a second run in the same process"/>
    <testcase classname="isostep.linkages" name="native: a restored run"/>
    <testcase classname="isostep.linkages" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="native-scalar: every tick"/>
    <testcase classname="isostep.linkages" name="native-scalar: a restored run"/>
    <testcase classname="isostep.linkages" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="native-threads: every tick"/>
    <testcase classname="isostep.linkages" name="native-threads: a restored run"/>
    <testcase classname="isostep.linkages" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="wasmi: every tick"/>
    <testcase classname="isostep.linkages" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="node: every tick"/>
    <testcase classname="isostep.linkages" name="node: a restored run"/>
    <testcase classname="isostep.linkages" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="bun: every tick"/>
    <testcase classname="isostep.linkages" name="bun: a restored run"/>
    <testcase classname="isostep.linkages" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="jsc: every tick"/>
    <testcase classname="isostep.linkages" name="jsc: a restored run"/>
    <testcase classname="isostep.linkages" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="chromium: every tick"/>
    <testcase classname="isostep.linkages" name="chromium: a restored run"/>
    <testcase classname="isostep.linkages" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="firefox: every tick"/>
    <testcase classname="isostep.linkages" name="firefox: a restored run"/>
    <testcase classname="isostep.linkages" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="debug: every tick"/>
    <testcase classname="isostep.linkages" name="debug: a restored run"/>
    <testcase classname="isostep.linkages" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="aarch64: every tick"/>
    <testcase classname="isostep.linkages" name="aarch64: a restored run"/>
    <testcase classname="isostep.linkages" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="powerpc: every tick"/>
    <testcase classname="isostep.linkages" name="powerpc: a restored run"/>
    <testcase classname="isostep.linkages" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="windows: every tick"/>
    <testcase classname="isostep.linkages" name="windows: a restored run"/>
    <testcase classname="isostep.linkages" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.linkages" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.linkages" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.linkages" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="platformer" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.platformer" name="native: every tick"/>
    <testcase classname="isostep.platformer" name="native: a second run in the same process"/>
    <testcase classname="isostep.platformer" name="native: a restored run"/>
    <testcase classname="isostep.platformer" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="native-scalar: every tick"/>
    <testcase classname="isostep.platformer" name="native-scalar: a restored run"/>
    <testcase classname="isostep.platformer" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="native-threads: every tick"/>
    <testcase classname="isostep.platformer" name="native-threads: a restored run"/>
    <testcase classname="isostep.platformer" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="wasmi: every tick"/>
    <testcase classname="isostep.platformer" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="node: every tick"/>
    <testcase classname="isostep.platformer" name="node: a restored run"/>
    <testcase classname="isostep.platformer" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="bun: every tick"/>
    <testcase classname="isostep.platformer" name="bun: a restored run"/>
    <testcase classname="isostep.platformer" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="jsc: every tick"/>
    <testcase classname="isostep.platformer" name="jsc: a restored run"/>
    <testcase classname="isostep.platformer" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="chromium: every tick"/>
    <testcase classname="isostep.platformer" name="chromium: a restored run"/>
    <testcase classname="isostep.platformer" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="firefox: every tick"/>
    <testcase classname="isostep.platformer" name="firefox: a restored run"/>
    <testcase classname="isostep.platformer" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="debug: every tick"/>
    <testcase classname="isostep.platformer" name="debug: a restored run"/>
    <testcase classname="isostep.platformer" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="aarch64: every tick"/>
    <testcase classname="isostep.platformer" name="aarch64: a restored run"/>
    <testcase classname="isostep.platformer" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="powerpc: every tick"/>
    <testcase classname="isostep.platformer" name="powerpc: a restored run"/>
    <testcase classname="isostep.platformer" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="windows: every tick"/>
    <testcase classname="isostep.platformer" name="windows: a restored run"/>
    <testcase classname="isostep.platformer" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.platformer" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.platformer" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.platformer" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="bullets" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.bullets" name="native: every tick"/>
    <testcase classname="isostep.bullets" name="native: a second run in the same process"/>
    <testcase classname="isostep.bullets" name="native: a restored run"/>
    <testcase classname="isostep.bullets" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="native-scalar: every tick"/>
    <testcase classname="isostep.bullets" name="native-scalar: a restored run"/>
    <testcase classname="isostep.bullets" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="native-threads: every tick"/>
    <testcase classname="isostep.bullets" name="native-threads: a restored run"/>
    <testcase classname="isostep.bullets" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="wasmi: every tick"/>
    <testcase classname="isostep.bullets" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="node: every tick"/>
    <testcase classname="isostep.bullets" name="node: a restored run"/>
    <testcase classname="isostep.bullets" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="bun: every tick"/>
    <testcase classname="isostep.bullets" name="bun: a restored run"/>
    <testcase classname="isostep.bullets" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="jsc: every tick"/>
    <testcase classname="isostep.bullets" name="jsc: a restored run"/>
    <testcase classname="isostep.bullets" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="chromium: every tick"/>
    <testcase classname="isostep.bullets" name="chromium: a restored run"/>
    <testcase classname="isostep.bullets" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="firefox: every tick"/>
    <testcase classname="isostep.bullets" name="firefox: a restored run"/>
    <testcase classname="isostep.bullets" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="debug: every tick"/>
    <testcase classname="isostep.bullets" name="debug: a restored run"/>
    <testcase classname="isostep.bullets" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="aarch64: every tick"/>
    <testcase classname="isostep.bullets" name="aarch64: a restored run"/>
    <testcase classname="isostep.bullets" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="powerpc: every tick"/>
    <testcase classname="isostep.bullets" name="powerpc: a restored run"/>
    <testcase classname="isostep.bullets" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="windows: every tick"/>
    <testcase classname="isostep.bullets" name="windows: a restored run"/>
    <testcase classname="isostep.bullets" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.bullets" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.bullets" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.bullets" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="sleep" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.sleep" name="native: every tick"/>
    <testcase classname="isostep.sleep" name="native: a second run in the same process"/>
    <testcase classname="isostep.sleep" name="native: a restored run"/>
    <testcase classname="isostep.sleep" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="native-scalar: every tick"/>
    <testcase classname="isostep.sleep" name="native-scalar: a restored run"/>
    <testcase classname="isostep.sleep" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="native-threads: every tick"/>
    <testcase classname="isostep.sleep" name="native-threads: a restored run"/>
    <testcase classname="isostep.sleep" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="wasmi: every tick"/>
    <testcase classname="isostep.sleep" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="node: every tick"/>
    <testcase classname="isostep.sleep" name="node: a restored run"/>
    <testcase classname="isostep.sleep" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="bun: every tick"/>
    <testcase classname="isostep.sleep" name="bun: a restored run"/>
    <testcase classname="isostep.sleep" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="jsc: every tick"/>
    <testcase classname="isostep.sleep" name="jsc: a restored run"/>
    <testcase classname="isostep.sleep" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="chromium: every tick"/>
    <testcase classname="isostep.sleep" name="chromium: a restored run"/>
    <testcase classname="isostep.sleep" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="firefox: every tick"/>
    <testcase classname="isostep.sleep" name="firefox: a restored run"/>
    <testcase classname="isostep.sleep" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="debug: every tick"/>
    <testcase classname="isostep.sleep" name="debug: a restored run"/>
    <testcase classname="isostep.sleep" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="aarch64: every tick"/>
    <testcase classname="isostep.sleep" name="aarch64: a restored run"/>
    <testcase classname="isostep.sleep" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="powerpc: every tick"/>
    <testcase classname="isostep.sleep" name="powerpc: a restored run"/>
    <testcase classname="isostep.sleep" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="windows: every tick"/>
    <testcase classname="isostep.sleep" name="windows: a restored run"/>
    <testcase classname="isostep.sleep" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sleep" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.sleep" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sleep" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="sensors" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.sensors" name="native: every tick"/>
    <testcase classname="isostep.sensors" name="native: a second run in the same process"/>
    <testcase classname="isostep.sensors" name="native: a restored run"/>
    <testcase classname="isostep.sensors" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="native-scalar: every tick"/>
    <testcase classname="isostep.sensors" name="native-scalar: a restored run"/>
    <testcase classname="isostep.sensors" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="native-threads: every tick"/>
    <testcase classname="isostep.sensors" name="native-threads: a restored run"/>
    <testcase classname="isostep.sensors" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="wasmi: every tick"/>
    <testcase classname="isostep.sensors" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="node: every tick"/>
    <testcase classname="isostep.sensors" name="node: a restored run"/>
    <testcase classname="isostep.sensors" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="bun: every tick"/>
    <testcase classname="isostep.sensors" name="bun: a restored run"/>
    <testcase classname="isostep.sensors" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="jsc: every tick"/>
    <testcase classname="isostep.sensors" name="jsc: a restored run"/>
    <testcase classname="isostep.sensors" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="chromium: every tick"/>
    <testcase classname="isostep.sensors" name="chromium: a restored run"/>
    <testcase classname="isostep.sensors" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="firefox: every tick"/>
    <testcase classname="isostep.sensors" name="firefox: a restored run"/>
    <testcase classname="isostep.sensors" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="debug: every tick"/>
    <testcase classname="isostep.sensors" name="debug: a restored run"/>
    <testcase classname="isostep.sensors" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="aarch64: every tick"/>
    <testcase classname="isostep.sensors" name="aarch64: a restored run"/>
    <testcase classname="isostep.sensors" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="powerpc: every tick"/>
    <testcase classname="isostep.sensors" name="powerpc: a restored run"/>
    <testcase classname="isostep.sensors" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="windows: every tick"/>
    <testcase classname="isostep.sensors" name="windows: a restored run"/>
    <testcase classname="isostep.sensors" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.sensors" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.sensors" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.sensors" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="outlines" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.outlines" name="native: every tick"/>
    <testcase classname="isostep.outlines" name="native: a second run in the same process"/>
    <testcase classname="isostep.outlines" name="native: a restored run"/>
    <testcase classname="isostep.outlines" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="native-scalar: every tick"/>
    <testcase classname="isostep.outlines" name="native-scalar: a restored run"/>
    <testcase classname="isostep.outlines" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="native-threads: every tick"/>
    <testcase classname="isostep.outlines" name="native-threads: a restored run"/>
    <testcase classname="isostep.outlines" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="wasmi: every tick"/>
    <testcase classname="isostep.outlines" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="node: every tick"/>
    <testcase classname="isostep.outlines" name="node: a restored run"/>
    <testcase classname="isostep.outlines" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="bun: every tick"/>
    <testcase classname="isostep.outlines" name="bun: a restored run"/>
    <testcase classname="isostep.outlines" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="jsc: every tick"/>
    <testcase classname="isostep.outlines" name="jsc: a restored run"/>
    <testcase classname="isostep.outlines" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="chromium: every tick"/>
    <testcase classname="isostep.outlines" name="chromium: a restored run"/>
    <testcase classname="isostep.outlines" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="firefox: every tick"/>
    <testcase classname="isostep.outlines" name="firefox: a restored run"/>
    <testcase classname="isostep.outlines" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="debug: every tick"/>
    <testcase classname="isostep.outlines" name="debug: a restored run"/>
    <testcase classname="isostep.outlines" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="aarch64: every tick"/>
    <testcase classname="isostep.outlines" name="aarch64: a restored run"/>
    <testcase classname="isostep.outlines" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="powerpc: every tick"/>
    <testcase classname="isostep.outlines" name="powerpc: a restored run"/>
    <testcase classname="isostep.outlines" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="windows: every tick"/>
    <testcase classname="isostep.outlines" name="windows: a restored run"/>
    <testcase classname="isostep.outlines" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.outlines" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.outlines" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.outlines" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="surfaces" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.surfaces" name="native: every tick"/>
    <testcase classname="isostep.surfaces" name="native: a second run in the same process"/>
    <testcase classname="isostep.surfaces" name="native: a restored run"/>
    <testcase classname="isostep.surfaces" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="native-scalar: every tick"/>
    <testcase classname="isostep.surfaces" name="native-scalar: a restored run"/>
    <testcase classname="isostep.surfaces" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="native-threads: every tick"/>
    <testcase classname="isostep.surfaces" name="native-threads: a restored run"/>
    <testcase classname="isostep.surfaces" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="wasmi: every tick"/>
    <testcase classname="isostep.surfaces" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="node: every tick"/>
    <testcase classname="isostep.surfaces" name="node: a restored run"/>
    <testcase classname="isostep.surfaces" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="bun: every tick"/>
    <testcase classname="isostep.surfaces" name="bun: a restored run"/>
    <testcase classname="isostep.surfaces" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="jsc: every tick"/>
    <testcase classname="isostep.surfaces" name="jsc: a restored run"/>
    <testcase classname="isostep.surfaces" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="chromium: every tick"/>
    <testcase classname="isostep.surfaces" name="chromium: a restored run"/>
    <testcase classname="isostep.surfaces" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="firefox: every tick"/>
    <testcase classname="isostep.surfaces" name="firefox: a restored run"/>
    <testcase classname="isostep.surfaces" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="debug: every tick"/>
    <testcase classname="isostep.surfaces" name="debug: a restored run"/>
    <testcase classname="isostep.surfaces" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="aarch64: every tick"/>
    <testcase classname="isostep.surfaces" name="aarch64: a restored run"/>
    <testcase classname="isostep.surfaces" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="powerpc: every tick"/>
    <testcase classname="isostep.surfaces" name="powerpc: a restored run"/>
    <testcase classname="isostep.surfaces" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="windows: every tick"/>
    <testcase classname="isostep.surfaces" name="windows: a restored run"/>
    <testcase classname="isostep.surfaces" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.surfaces" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.surfaces" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.surfaces" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="billiards" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.billiards" name="native: every tick"/>
    <testcase classname="isostep.billiards" name="native: a second run in the same process"/>
    <testcase classname="isostep.billiards" name="native: a restored run"/>
    <testcase classname="isostep.billiards" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="native-scalar: every tick"/>
    <testcase classname="isostep.billiards" name="native-scalar: a restored run"/>
    <testcase classname="isostep.billiards" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="native-threads: every tick"/>
    <testcase classname="isostep.billiards" name="native-threads: a restored run"/>
    <testcase classname="isostep.billiards" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="wasmi: every tick"/>
    <testcase classname="isostep.billiards" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="node: every tick"/>
    <testcase classname="isostep.billiards" name="node: a restored run"/>
    <testcase classname="isostep.billiards" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="bun: every tick"/>
    <testcase classname="isostep.billiards" name="bun: a restored run"/>
    <testcase classname="isostep.billiards" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="jsc: every tick"/>
    <testcase classname="isostep.billiards" name="jsc: a restored run"/>
    <testcase classname="isostep.billiards" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="chromium: every tick"/>
    <testcase classname="isostep.billiards" name="chromium: a restored run"/>
    <testcase classname="isostep.billiards" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="firefox: every tick"/>
    <testcase classname="isostep.billiards" name="firefox: a restored run"/>
    <testcase classname="isostep.billiards" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="debug: every tick"/>
    <testcase classname="isostep.billiards" name="debug: a restored run"/>
    <testcase classname="isostep.billiards" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="aarch64: every tick"/>
    <testcase classname="isostep.billiards" name="aarch64: a restored run"/>
    <testcase classname="isostep.billiards" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="powerpc: every tick"/>
    <testcase classname="isostep.billiards" name="powerpc: a restored run"/>
    <testcase classname="isostep.billiards" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="windows: every tick"/>
    <testcase classname="isostep.billiards" name="windows: a restored run"/>
    <testcase classname="isostep.billiards" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.billiards" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.billiards" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.billiards" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
  <testsuite name="tabletop" tests="74" failures="0" errors="0" skipped="0">
    <testcase classname="isostep.tabletop" name="native: every tick"/>
    <testcase classname="isostep.tabletop" name="native: a second run in the same process"/>
    <testcase classname="isostep.tabletop" name="native: a restored run"/>
    <testcase classname="isostep.tabletop" name="native: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="native: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="native-scalar: every tick"/>
    <testcase classname="isostep.tabletop" name="native-scalar: a restored run"/>
    <testcase classname="isostep.tabletop" name="native-scalar: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="native-scalar: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="native-scalar: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="native-scalar: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="native-threads: every tick"/>
    <testcase classname="isostep.tabletop" name="native-threads: a restored run"/>
    <testcase classname="isostep.tabletop" name="native-threads: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="native-threads: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="native-threads: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="native-threads: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="wasmi: every tick"/>
    <testcase classname="isostep.tabletop" name="wasmi: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="wasmi: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="node: every tick"/>
    <testcase classname="isostep.tabletop" name="node: a restored run"/>
    <testcase classname="isostep.tabletop" name="node: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="node: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="node: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="node: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="bun: every tick"/>
    <testcase classname="isostep.tabletop" name="bun: a restored run"/>
    <testcase classname="isostep.tabletop" name="bun: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="bun: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="bun: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="bun: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="jsc: every tick"/>
    <testcase classname="isostep.tabletop" name="jsc: a restored run"/>
    <testcase classname="isostep.tabletop" name="jsc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="jsc: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="jsc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="jsc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="chromium: every tick"/>
    <testcase classname="isostep.tabletop" name="chromium: a restored run"/>
    <testcase classname="isostep.tabletop" name="chromium: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="chromium: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="chromium: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="chromium: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="firefox: every tick"/>
    <testcase classname="isostep.tabletop" name="firefox: a restored run"/>
    <testcase classname="isostep.tabletop" name="firefox: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="firefox: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="firefox: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="firefox: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="debug: every tick"/>
    <testcase classname="isostep.tabletop" name="debug: a restored run"/>
    <testcase classname="isostep.tabletop" name="debug: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="debug: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="debug: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="debug: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="aarch64: every tick"/>
    <testcase classname="isostep.tabletop" name="aarch64: a restored run"/>
    <testcase classname="isostep.tabletop" name="aarch64: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="aarch64: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="aarch64: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="aarch64: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="powerpc: every tick"/>
    <testcase classname="isostep.tabletop" name="powerpc: a restored run"/>
    <testcase classname="isostep.tabletop" name="powerpc: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="powerpc: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="powerpc: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="powerpc: the reference&#39;s run from this platform&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="windows: every tick"/>
    <testcase classname="isostep.tabletop" name="windows: a restored run"/>
    <testcase classname="isostep.tabletop" name="windows: a run saved and reloaded on every tick"/>
    <testcase classname="isostep.tabletop" name="windows: a run restored in a fresh process"/>
    <testcase classname="isostep.tabletop" name="windows: a run from the reference&#39;s snapshot"/>
    <testcase classname="isostep.tabletop" name="windows: the reference&#39;s run from this platform&#39;s snapshot"/>
  </testsuite>
</testsuites>
