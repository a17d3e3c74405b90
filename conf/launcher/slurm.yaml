# One Slurm job array, through submitit. `out`, the data and the code must be on a shared disk.
_target_: srnc_exp.runs.launchers.slurm.SlurmLauncher
runs_per_task: 20 # a task pays for its imports once; use 1 for long runs
max_tasks: 1000 # the cluster's largest array; a larger sweep gets more runs per task
wait: true # false: submit and return
grace_s: 90 # how long the files of a task that has ended may take to appear, as on NFS

# The keys of Hydra's submitit launcher. Add any of its others with +launcher.KEY=VALUE.
name: srnc-exp
partition: null
account: null
qos: null
constraint: null
timeout_min: 120
mem_gb: 8 # left out if +launcher.mem_per_cpu or +launcher.mem_per_gpu is given
cpus_per_task: 1
gpus_per_node: null # a task has no GPU unless this or gres asks for one
gres: null
setup: [] # shell lines that run before each task, such as "module load cuda"
array_parallelism: 256 # tasks that may run at once
max_num_timeout: 10 # requeues at the time limit
signal_delay_s: 30 # how long before the time limit a task requeues itself
stderr_to_stdout: true
additional_parameters: {} # other sbatch flags: +launcher.additional_parameters.mail-type=END
