import { expect, test } from 'vitest';
import { load } from '../../src/analyze.js';
import { START } from '../support/builders.js';
import { nmon, nmonHeader } from '../support/machine-logs.js';
import { textSource } from '../support/machines.js';

async function hostsIn(...files) {
  const sources = files.map((lines, index) => textSource(`${index}.nmon`, lines));
  return (await load(sources)).model.hosts;
}

test('reads each layer, without the file cache or the loopback', async () => {
  const [host] = await hostsIn(nmon(1, { swappedPages: 7680, disk: 70 }));
  expect(host).toMatchObject({ name: 'worker-07', cpus: 4, memoryBytes: 32_000 * 2 ** 20 });
  expect(host.samples).toMatchObject([
    {
      startMs: START,
      spanMs: 30_000,
      cpu: 0.44,
      ioWait: 0.02,
      memory: 0.5,
      swapBytesPerSecond: 2 ** 20,
      disk: 'sdb',
      diskBusy: 0.7,
      link: 'eth0',
      linkBytesPerSecond: 9000 * 1024,
    },
  ]);
});

test("reads AIX's own columns and link speeds, and no command line", async () => {
  const [host] = await hostsIn([
    'AAA,progname,topas_nmon',
    'AAA,host,lpar3',
    'AAA,AIX,7.2.5.1',
    'AAA,interval,60',
    'BBBN,001,en0,1500,1000,Standard Ethernet Network Interface',
    'CPU_ALL,CPU Total lpar3,User%,Sys%,Wait%,Idle%,Busy,PhysicalCPUs',
    'MEMNEW,Memory New lpar3,Process%,FScache%,System%,Free%,Pinned%,User%',
    'PAGE,Paging lpar3,faults,pgin,pgout,pgsin,pgsout',
    'ZZZZ,T0001,10:00:00,03-MAR-2021',
    'CPU_ALL,T0001,20.0,5.0,1.0,74.0,,8',
    'MEMNEW,T0001,50.0,20.0,25.0,5.0,30.0,60.0',
    'PAGE,T0001,900.0,800.0,700.0,2.0,1.0',
    'UARG,T0001,4711,1,java,1,hive,hive,beeline -p hunter2',
  ]);
  expect(host).toMatchObject({
    os: 'AIX 7.2.5.1',
    linkSpeeds: { en0: 125e6 },
    samples: [{ cpu: 0.25, memory: 0.75, swapBytesPerSecond: 3 * 4096 }],
  });
  expect(JSON.stringify(host)).not.toContain('hunter2');
});

test('a sorted file gives the same host', async () => {
  const lines = nmon(5, (index) => ({ user: 10 * index }));
  expect(await hostsIn(lines.toSorted())).toEqual(await hostsIn(lines));
});

test("joins one host's captures, and counts each snapshot once", async () => {
  const later = nmon(3, {}, { startMs: START + 3_600_000 });
  const [host, ...others] = await hostsIn([...nmon(2, {}), ...later], later);
  expect([host.samples.length, others]).toEqual([5, []]);
});

test('merges the snapshots of a long capture, and keeps their time', async () => {
  const [{ samples }] = await hostsIn(nmon(3000, {}));
  expect(samples.length).toBeLessThanOrEqual(1440);
  expect(samples.reduce((sum, { spanMs }) => sum + spanMs, 0)).toBe(3000 * 30_000);
});

test.each([
  [nmonHeader(), 'holds no snapshot'],
  [nmon(2, {}).filter((line) => !line.startsWith('MEM,Memory')), 'section MEM is missing'],
])('says what a damaged capture lacks', async (lines, message) => {
  const { inputs } = await load([textSource('a.nmon', lines)]);
  expect(inputs).toMatchObject([
    { outcome: 'damaged', problems: [expect.stringContaining(message)] },
  ]);
});
