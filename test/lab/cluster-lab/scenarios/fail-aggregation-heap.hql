-- The hash table of a map-side GROUP BY may take the whole heap, and its rows are larger than Hive estimates.
-- [before]
set hive.vectorized.execution.enabled=false;
set hive.tez.container.size=512;
set hive.tez.java.opts=-Xmx200m;
set tez.runtime.io.sort.mb=50;
set hive.map.aggr.hash.percentmemory=0.99;
set hive.map.aggr.hash.force.flush.memory.threshold=1.0;
set hive.groupby.mapaggr.checkinterval=100000000;
-- [query]
insert overwrite table result select store, count(*), max(n) from (select receipt, max(store) as store, count(*) as n from clicks group by receipt) t group by store;
-- [fix]
set hive.map.aggr=false;
set hive.tez.container.size=1024;
set hive.tez.java.opts=-Xmx819m;
