"""`trtrules.accelerate`: puts engines behind the modules of an application."""
