# Snakemake finds this beside the Snakefile, and it overrides --profile: keep it to what suits every machine.
scheduler: greedy # starts ten times as many jobs a second once there are thousands
scheduler-subsample: 50
show-failed-logs: true
