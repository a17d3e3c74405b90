format: 1
experiment: srnc_discovery
tested: nmi
origins:
  e381ff:
    commands:
    - srnc-exp -m experiment=srnc_discovery threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  6972cb:
    commands:
    - srnc-exp -m experiment=srnc_discovery method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
tables:
  groups:
    header:
    - Method
    - Data
    - Cluster
    - Size
    - Key words
    - Typical rows
    rows:
    - - SRNC
      - arxiv_titles
      - '4'
      - '1879'
      - social, systems, time, series, media, storage, anomaly, algebraic
      - 'Time-aware Analysis and Ranking of Lurkers in Social Networks; The Systemic Impact of Deplatforming on Social Media; Anomaly Detection in Univariate Time-series: A Survey on the State-of-the-Art'
    - - SRNC
      - arxiv_titles
      - '9'
      - '1031'
      - codes, communication, sensing, optimal, matrix, molecular, wireless, communications
      - on the existence of optimal exact repair mds codes for distributed storage; design and analysis of wireless communication systems using diffusion based molecular communication among bacteria; design and optimizing of on chip kinesin substrates for molecular communication
    - - SRNC
      - arxiv_titles
      - '0'
      - '734'
      - online, recommendation, anomaly, control, stochastic, algorithms, graph, problems
      - the model of an anomaly detector for hilumi lhc magnets based on recurrent neural networks and adaptive quantization; A Comprehensive Survey on Graph Anomaly Detection with Deep Learning; Learning Stable Models for Prediction and Control
    - - SRNC
      - arxiv_titles
      - '3'
      - '553'
      - recommendation, control, planning, bayesian, systems, decision, causal, markov
      - 'Model Based Control of Soft Robots: A Survey of the State of the Art and Open Challenges; A Survey of Graph Neural Networks for Recommender Systems: Challenges, Methods, and Directions; a survey of multi access edge computing in 5g and beyond fundamentals technology integration and state of the art'
    - - SRNC
      - arxiv_titles
      - '7'
      - '516'
      - anomaly, motion, prediction, trajectory, detection, driving, autonomous, forecasting
      - 'Deep Learning for Anomaly Detection: A Survey; deep learning for anomaly detection a survey; CutPaste: Self-Supervised Learning for Anomaly Detection and Localization'
    - - SRNC
      - arxiv_titles
      - '2'
      - '221'
      - control, autonomous, trajectory, fluid, vehicles, aware, safe, nonlinear
      - 'Safe Control for Nonlinear Systems with Stochastic Uncertainty via Risk Control Barrier Functions; Trust-aware Safe Control for Autonomous Navigation: Estimation of System-to-human Trust for Trust-adaptive Control Barrier Functions; Real-Time Constrained Trajectory Planning and Vehicle Control for Proactive Autonomous Driving With Road Users'
    - - SRNC
      - arxiv_titles
      - '6'
      - '186'
      - prediction, recommendation, sequential, click, using, forecasting, series, time
      - Search-based User Interest Modeling with Lifelong Sequential Behavior Data for Click-Through Rate Prediction; a dual stage attention based recurrent neural network for time series prediction; Deep Interest with Hierarchical Attention Network for Click-Through Rate Prediction
    - - SRNC
      - arxiv_titles
      - '8'
      - '158'
      - approximation, optimal, least, squares, sampling, complexity, logic, finite
      - On the worst-case error of least squares algorithms for $L_2$-approximation with high probability; Random points are optimal for the approximation of Sobolev functions; Near-optimal sampling strategies for multivariate function approximation on general domains
    - - SRNC
      - arxiv_titles
      - '1'
      - '128'
      - finite, equations, element, method, methods, nonlinear, time, series
      - Error analysis of higher order trace finite element methods for the surface Stokes equations; A surface finite element method for the Navier-Stokes equations on evolving surfaces; Analysis of a high order Trace Finite Element Method for PDEs on level set surfaces
    - - SRNC
      - arxiv_titles
      - '5'
      - '97'
      - control, prediction, trajectory, edge, predictive, wireless, stochastic, conformal
      - Conformal prediction for the design problem; Highly Dynamic Quadruped Locomotion via Whole-Body Impulse Control and Model Predictive Control; autonomous racing using learning model predictive control
    note: From each method's lowest seed.
