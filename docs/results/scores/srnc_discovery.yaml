format: 1
experiment: srnc_discovery
origins:
  ce31c8:
    commands:
    - srnc-exp -m experiment=srnc_discovery threads=1 logger=none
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
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '8'
      - '4351'
      - 3d, object, segmentation, point, estimation, detection, pose, convolutional
      - BlenderProc; 3D Object Detection with Pointformer; multi view 3d object detection network for autonomous driving
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '6'
      - '3439'
      - equations, linear, bounds, algorithms, optimal, convergence, approximation, optimization
      - on the complexity of learning neural networks; A Convergence Analysis of Gradient Descent for Deep Linear Neural Networks; a convergence analysis of gradient descent for deep linear neural networks
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '9'
      - '2074'
      - fairness, counterfactual, social, explanations, ai, causal, algorithmic, media
      - 'A Survey on Bias and Fairness in Machine Learning; Fairness in Machine Learning: A Survey; The Frontiers of Fairness in Machine Learning'
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '5'
      - '1752'
      - adversarial, attacks, robustness, examples, against, attack, backdoor, robust
      - on the robustness of semantic segmentation models to adversarial attacks; adversarial examples attacks and defenses for deep learning; On the Robustness of Vision Transformers to Adversarial Examples
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '7'
      - '1495'
      - graph, networks, graphs, series, convolutional, neural, time, recommendation
      - Graph Clustering with Graph Neural Networks; fast and deep graph neural networks; Imbalanced Graph Classification via Graph-of-Graph Neural Networks
    - - SRNC
      - arxiv_titles
      - '4'
      - '2079'
      - social, media, series, systems, time, distributed, anomaly, storage
      - Time-aware Analysis and Ranking of Lurkers in Social Networks; The Systemic Impact of Deplatforming on Social Media; information contagion an empirical study of the spread of news on digg and twitter social networks
    - - SRNC
      - arxiv_titles
      - '0'
      - '1196'
      - online, learning, recommendation, anomaly, distribution, edge, control, stochastic
      - A Survey of Uncertainty in Deep Neural Networks; the model of an anomaly detector for hilumi lhc magnets based on recurrent neural networks and adaptive quantization; A Comprehensive Survey on Graph Anomaly Detection with Deep Learning
    - - SRNC
      - arxiv_titles
      - '7'
      - '846'
      - anomaly, detection, motion, driving, autonomous, adaptation, prediction, domain
      - 'Deep Learning for Anomaly Detection: A Survey; deep learning for anomaly detection a survey; CutPaste: Self-Supervised Learning for Anomaly Detection and Localization'
    - - SRNC
      - arxiv_titles
      - '3'
      - '786'
      - bayesian, planning, recommendation, logic, systems, decision, markov, autonomous
      - 'Model Based Control of Soft Robots: A Survey of the State of the Art and Open Challenges; A Survey of Graph Neural Networks for Recommender Systems: Challenges, Methods, and Directions; Joint Optimization of Tree-based Index and Deep Model for Recommender Systems'
    - - SRNC
      - arxiv_titles
      - '9'
      - '608'
      - communication, codes, molecular, wireless, communications, control, covert, channel
      - design and analysis of wireless communication systems using diffusion based molecular communication among bacteria; channel and noise models for nonlinear molecular communication systems; design and optimizing of on chip kinesin substrates for molecular communication
    - - SRNC
      - arxiv_titles
      - '5'
      - '362'
      - rank, codes, matrix, optimal, completion, sensing, recovery, low
      - Near Optimal Compressed Sensing of a Class of Sparse Low-Rank Matrices via Sparse Power Factorization; near optimal compressed sensing of a class of sparse low rank matrices via sparse power factorization; parallel matrix factorization for low rank tensor completion
    - - SRNC
      - arxiv_titles
      - '6'
      - '360'
      - recommendation, prediction, forecasting, repair, series, recurrent, embeddings, time
      - A Dual-Stage Attention-Based Recurrent Neural Network for Time Series Prediction; a dual stage attention based recurrent neural network for time series prediction; mizar 40 for mizar 40
    - - SRNC
      - arxiv_titles
      - '8'
      - '277'
      - approximation, matrix, bounds, high, dimensional, lower, algorithms, equations
      - The power of random information for numerical approximation and integration; Lower bounds for the integration error for multivariate functions with mixed smoothness and optimal Fibonacci cubature for functions on the square; On the worst-case error of least squares algorithms for $L_2$-approximation with high probability
    - - SRNC
      - arxiv_titles
      - '1'
      - '274'
      - squares, sum, trajectory, bounds, via, sensing, compressed, polynomial
      - The dynamics of message passing on dense graphs, with applications to compressed sensing; the dynamics of message passing on dense graphs with applications to compressed sensing; Theory of Estimation-of-Distribution Algorithms
    - - SRNC
      - arxiv_titles
      - '2'
      - '155'
      - element, finite, method, isogeometric, time, problems, fluid, stability
      - Solving acoustic scattering problems by the isogeometric boundary element method; The aggregated unfitted finite element method for elliptic problems; Space-time unfitted finite element methods for time-dependent problems on moving domains
    note: From each method's lowest seed.
